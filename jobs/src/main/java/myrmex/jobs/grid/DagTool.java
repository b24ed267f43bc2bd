package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.core.TimeRange;
import myrmex.core.dag.Dag;
import myrmex.core.event.RandomStream;
import myrmex.grid.check.Attempt;
import myrmex.grid.dag.DagFile;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.replanning.DagPolicy;
import myrmex.grid.replanning.DagStudy;
import myrmex.grid.replanning.ExecutedSchedule;
import myrmex.grid.resources.ChangeModel;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.TracedChanges;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.DagChapter;
import myrmex.report.grid.DagDetails;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.StudySummary;
import org.apache.hadoop.fs.Path;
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
public final class DagTool extends StudyTool {
  private static final int SYNTHETIC_TASKS = 300;
  private static final List<String> ATTEMPT_COLUMNS = List.of("task", "resource", "start", "end");

  @Mixin private WorkflowOptions workflow = new WorkflowOptions();

  @Option(
      names = "--policy",
      paramLabel = "P",
      split = ",",
      description =
          "Only these, of: ${COMPLETION-CANDIDATES}. schedule.csv is that of the first. Default: all, and gderm's schedule.")
  private List<DagPolicy> policies = new ArrayList<>();

  @Mixin private TraceOptions trace = new TraceOptions();
  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  private record Changes(ChangeModel model, String source) {}

  public DagTool() {
    super(
        "dag",
        DagStudy.SETTINGS,
        10,
        (study, stored) -> DagChapter.of(study, stored.as(DagDetails.class), stored));
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    Optional<DagFile> given = workflow.read(workspace);
    Dag dag =
        given
            .map(DagFile::dag)
            .orElseGet(
                () ->
                    SyntheticDag.of(SYNTHETIC_TASKS, 60, 1e8, new RandomStream(0, "workflow", 0)));
    Changes changes = changesFor(dag, scenario, workspace);
    DagStudy study =
        new DagStudy(
            dag,
            scenario,
            changes.model(),
            policies.isEmpty()
                ? List.of(DagPolicy.values())
                : policies.stream().distinct().toList());
    StudySummary summary = compare(study, workspace);
    ExecutedSchedule schedule =
        study.execute(policies.isEmpty() ? DagPolicy.GDERM : policies.get(0), firstSeed());
    write(schedule, dag, workspace);
    return new GridResult(
        summary,
        DagDetails.of(
            study,
            schedule,
            given.map(DagFile::zeroed).orElse(null),
            given.isEmpty() || trace.isSynthetic(workspace),
            changes.source()));
  }

  private Changes changesFor(Dag dag, Scenario scenario, Workspace workspace)
      throws IOException, InterruptedException {
    TimeRange range = rangeOf(times, trace.isGiven(), "--trace");
    if (trace.isGiven()) {
      TracedChanges traced = trace.read(scenario, range, workspace);
      return new Changes(
          traced,
          String.format(
              Locale.ROOT,
              "the trace; curves with two points or more: %,d; machines: %,d",
              traced.loads().size(),
              traced.machines().size()));
    }
    if (dag.matrixColumns() > 0 && !isGiven("--scenario")) {
      return new Changes(
          new ModelledChanges(scenario.with(ModelledChanges.CHANGES_PER_RUN, 0)),
          "nowhere: a cost matrix without --scenario stays as given");
    }
    return new Changes(new ModelledChanges(scenario), "the seeded model");
  }

  private static void write(ExecutedSchedule schedule, Dag dag, Workspace workspace)
      throws IOException {
    try (CsvOutput finished = workspace.createCsv("schedule.csv", ATTEMPT_COLUMNS);
        CsvOutput interrupted = workspace.createCsv("interrupted.csv", ATTEMPT_COLUMNS);
        CsvOutput speeds =
            workspace.createCsv("speeds.csv", List.of("resource", "time", "speed"))) {
      List<Attempt> attempts = new ArrayList<>(schedule.result().attempts());
      attempts.sort(Comparator.comparingDouble(Attempt::start));
      for (Attempt attempt : attempts) {
        String resource = schedule.resources().get(attempt.resource()).name();
        (attempt.finished() ? finished : interrupted)
            .row(dag.name(attempt.task()), resource, attempt.start(), attempt.end());
      }
      for (Resource resource : schedule.resources()) {
        schedule
            .speedsOf(resource)
            .forEach(step -> speeds.row(resource.name(), step.time(), step.speed()));
      }
    }
  }

  @Override
  Stream<Path> ownInputs() {
    return Stream.concat(workflow.inputs(), trace.folders().stream());
  }
}
