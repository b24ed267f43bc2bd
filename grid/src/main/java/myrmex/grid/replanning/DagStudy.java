package myrmex.grid.replanning;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import myrmex.grid.execution.Execution;
import myrmex.grid.execution.ExecutionResult;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.resources.ChangeModel;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Site;
import myrmex.grid.resources.TracedChanges;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

/** One workflow under several policies, which all face the same changes. */
public record DagStudy(Dag dag, Scenario scenario, ChangeModel changes, List<DagPolicy> policies)
    implements Study {
  public static final List<Setting> SETTINGS =
      Stream.of(
              Site.SETTINGS,
              ModelledChanges.SETTINGS,
              List.of(
                  TracedChanges.TRACE_SPEED,
                  BaselinePolicies.PERIODIC_SHARE,
                  ResourceDynamics.LEAST_CHANGE),
              CandidateResources.SETTINGS,
              Triggers.SETTINGS,
              ImmuneSearch.SETTINGS,
              List.of(ColonyPlanner.STEPS))
          .flatMap(List::stream)
          .toList();

  /** The resources of this seed, with their changes. */
  List<Resource> resources(long seed) {
    List<Resource> steady =
        dag.matrixColumns() > 0 ? Site.ofMatrix(dag.matrixColumns()) : Site.of(scenario, seed);
    return changes.applyTo(
        steady, new Heft(ExecutionState.atStart(dag, steady)).plan().makespan(), seed);
  }

  /** Runs one policy on the resources of this seed. */
  public ExecutedSchedule execute(DagPolicy policy, long seed) {
    List<Resource> resources = resources(seed);
    return new ExecutedSchedule(policy, resources, run(policy, resources, seed));
  }

  ExecutionResult run(DagPolicy policy, List<Resource> resources, long seed) {
    try {
      return Execution.of(dag, resources, policy.start(scenario, resources.size(), seed));
    } catch (BadInputException e) {
      throw new BadInputException(
          "under " + policy + " on seed " + seed + ", " + e.getMessage(), e);
    }
  }

  /**
   * Each makespan is also divided by static HEFT's on the same seed, which narrows the confidence
   * interval.
   */
  @Override
  public List<Measurement> repeat(long seed) {
    List<Resource> resources = resources(seed);
    ExecutionResult fixed = run(DagPolicy.HEFT, resources, seed);
    List<Measurement> measurements = new ArrayList<>();
    for (DagPolicy policy : policies) {
      ExecutionResult run = policy == DagPolicy.HEFT ? fixed : run(policy, resources, seed);
      measurements.add(
          Measurement.of(policy.toString())
              .with(DagMetric.MAKESPAN, run.makespan())
              .with(
                  DagMetric.MAKESPAN_TO_HEFT,
                  fixed.makespan() == 0 ? 1 : run.makespan() / fixed.makespan())
              .with(DagMetric.RESCHEDULES, run.reschedules())
              .with(DagMetric.USELESS_RESCHEDULES, run.uselessReschedules())
              .with(DagMetric.TASKS_MOVED, (double) run.tasksMoved())
              .with(DagMetric.PLANNING_S, run.planningSeconds()));
    }
    return measurements;
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(DagPolicy.GDERM.toString(), false, DagMetric.MAKESPAN, false);
  }
}
