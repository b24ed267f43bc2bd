package myrmex.grid.replanning;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.grid.dag.Dag;
import myrmex.grid.execution.Execution;
import myrmex.grid.execution.Run;
import myrmex.grid.execution.Situation;
import myrmex.grid.resources.Changes;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Site;
import myrmex.grid.resources.TracedChanges;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

/** One workflow under several policies, which all meet the same changes. */
public record DagStudy(Dag dag, Scenario scenario, Changes changes, List<DagPolicy> policies)
    implements Study {
  public static final List<Setting> SETTINGS =
      Stream.of(
              Site.SETTINGS,
              ModelledChanges.SETTINGS,
              List.of(
                  TracedChanges.TRACE_SPEED, PlainPolicies.PERIODIC_SHARE, Dynamics.LEAST_CHANGE),
              Views.SETTINGS,
              Triggers.SETTINGS,
              ImmuneSearch.SETTINGS)
          .flatMap(List::stream)
          .toList();

  /** The resources of this seed, with their changes. */
  public List<Resource> resources(long seed) {
    List<Resource> steady =
        dag.matrixColumns() > 0 ? Site.ofMatrix(dag.matrixColumns()) : Site.of(scenario, seed);
    return changes.applyTo(
        steady, new Heft(Situation.atStart(dag, steady)).plan().makespan(), seed);
  }

  public Run run(DagPolicy policy, List<Resource> resources, long seed) {
    try {
      return Execution.of(dag, resources, policy.start(scenario, resources.size(), seed));
    } catch (BadInputException e) {
      throw new BadInputException(
          "under " + policy + " on seed " + seed + ", " + e.getMessage(), e);
    }
  }

  /**
   * Each makespan is also set against static HEFT's on the same seed, which narrows the interval.
   */
  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Resource> resources = resources(seed);
    Run fixed = run(DagPolicy.HEFT, resources, seed);
    List<Measurement> measurements = new ArrayList<>();
    for (DagPolicy policy : policies) {
      progress.run();
      Run run = policy == DagPolicy.HEFT ? fixed : run(policy, resources, seed);
      measurements.add(
          Measurement.of(policy.toString())
              .with("makespan", run.makespan())
              .with(
                  "makespan_to_heft", fixed.makespan() == 0 ? 1 : run.makespan() / fixed.makespan())
              .with("reschedules", run.reschedules())
              .with("useless_reschedules", run.uselessReschedules())
              .with("tasks_moved", (double) run.tasksMoved())
              .with("planning_s", run.planningSeconds()));
    }
    return measurements;
  }

  @Override
  public Question question() {
    return new Question(DagPolicy.GDERM.toString(), false, "makespan", false);
  }
}
