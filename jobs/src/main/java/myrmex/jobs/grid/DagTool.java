package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.Run;
import myrmex.grid.replanning.DagPolicy;
import myrmex.grid.replanning.DagStudy;
import myrmex.grid.resources.Changes;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.TracedChanges;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.DagChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code grid dag} command. */
@Command(
    name = "dag",
    description = "Runs a workflow on resources that change, and compares the ways to plan again.",
    footer = {
      "%nExample:",
      "  myrmex grid dag --workflow montage.json --seeds 30 --out replanning"
    })
public final class DagTool extends StudyTool<DagStudy> {
  private static final int SYNTHETIC_TASKS = 300;

  @Mixin private WorkflowOptions workflow = new WorkflowOptions();

  @Option(
      names = "--policy",
      paramLabel = "P",
      split = ",",
      description =
          "Only these, of: ${COMPLETION-CANDIDATES}. schedule.csv is that of the first. Default: all, and gderm's schedule.")
  private List<DagPolicy> policies = new ArrayList<>();

  @Mixin private TraceOptions trace = new TraceOptions();

  public DagTool() {
    super("dag", DagStudy.SETTINGS, 10);
  }

  @Override
  DagStudy study(Scenario scenario, Workspace workspace, Summary summary)
      throws IOException, InterruptedException {
    Optional<Dag> given = workflow.read(workspace, summary);
    Dag dag =
        given.orElseGet(
            () -> SyntheticDag.of(SYNTHETIC_TASKS, 60, 1e8, new Draws(0, "workflow", 0)));
    boolean matrix = dag.matrixColumns() > 0;
    Changes changes = new ModelledChanges(scenario);
    String source = "the seeded model";
    if (trace.isGiven()) {
      TracedChanges traced = trace.read(scenario, workspace);
      changes = traced;
      source =
          String.format(
              Locale.ROOT,
              "the trace; curves with two points or more: %,d; machines: %,d",
              traced.loads().size(),
              traced.machines().size());
    } else if (matrix && !isGiven("--scenario")) {
      changes = new ModelledChanges(scenario.with(ModelledChanges.CHANGES_PER_RUN, 0));
      source = "nowhere: a cost matrix without --scenario stays as given";
    }
    summary
        .synthetic(given.isEmpty() || trace.isSynthetic(workspace))
        .put("tasks", dag.size())
        .show("tasks", dag.size())
        .remark("changes_from", source);
    if (matrix) {
      summary.remark(
          "resources_from",
          "the cost matrix; the settings for their number, speeds and links do not apply");
    }
    return new DagStudy(
        dag,
        scenario,
        changes,
        policies.isEmpty() ? List.of(DagPolicy.values()) : policies.stream().distinct().toList());
  }

  @Override
  void addDetails(DagStudy study, long seed, Workspace workspace, Summary summary)
      throws IOException {
    DagPolicy policy = policies.isEmpty() ? DagPolicy.GDERM : policies.get(0);
    List<Resource> resources = study.resources(seed);
    Run run = study.run(policy, resources, seed);
    ExecutedSchedule schedule = new ExecutedSchedule(study.dag(), resources, run);
    schedule.writeFiles(workspace);
    summary
        .put("policy", policy.toString())
        .put("resources", resources.size())
        .put("changes", schedule.changes())
        .put("makespan", run.makespan())
        .put("reschedules", run.reschedules())
        .show("schedule.csv", policy + " on seed " + seed)
        .show("  makespan", Summary.figure(run.makespan()))
        .show("  changes", schedule.changes())
        .show("  reschedules", run.reschedules());
    if (trace.isGiven() && schedule.changes() == 0) {
      summary.remark(
          "caution", "no resource changed on the first seed; raise trace_speed in a --scenario");
    }
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return Stream.concat(Stream.ofNullable(workflow.file()), trace.folders().stream());
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid dag", DagChapter::of));
  }
}
