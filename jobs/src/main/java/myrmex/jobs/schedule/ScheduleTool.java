package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.report.schedule.ScheduleChapter;
import myrmex.report.schedule.ScheduleResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code schedule} command. */
@Command(
    name = "schedule",
    description = "Schedules tasks on machines, and proves how near optimal the schedule is.",
    footer = {
      "%nExamples:",
      "  myrmex schedule --tasks ingested --fleet my-fleet.csv --out plan",
      "  myrmex schedule --tasks tasks.csv --objective cost --deadline 8h --out plan",
      "  myrmex schedule --workflow montage.json --billing 1h --out plan",
      "  myrmex schedule --tasks tasks.csv --check theirs.csv --out verdict",
      "  myrmex schedule --etc times.txt --time 30s --gap 0.5%% --out plan"
    })
public final class ScheduleTool extends StageTool {
  private static final List<String> OPTIONS_OF_A_SEARCH =
      List.of(
          "--algorithm",
          "--time",
          "--steps",
          "--ants",
          "--islands",
          "--rounds",
          "--gap",
          "--without",
          "--ants-only",
          "--device");

  @Option(
      names = "--etc",
      paramLabel = "FILE",
      description = "An ETC matrix: each task's time on each machine. Plain, or .gz.")
  private @Nullable Path etc;

  @Option(
      names = "--machines",
      paramLabel = "N",
      description = "How many machines the matrix has, if the file does not show it.")
  private @Nullable Integer machines;

  @Option(
      names = "--prices",
      split = ",",
      paramLabel = "P",
      description = "What a unit of time costs on each machine of a matrix. Default: 1 each.")
  private double[] prices = {};

  @Option(
      names = "--tasks",
      paramLabel = "PATH",
      description =
          "A CSV of tasks (id,duration; optional cpu,memory,release,after,deadline,duration.TYPE), or a folder that ingest wrote for a Google trace.")
  private @Nullable Path tasks;

  @Option(
      names = "--workflow",
      paramLabel = "FILE",
      description = "Tasks with dependencies: DAX, WfFormat, or a cost matrix with edges.")
  private @Nullable Path workflow;

  @Option(
      names = "--negative-as-zero",
      description = "Take a workflow's negative run times and file sizes as zero.")
  private boolean negativeAsZero;

  @Option(
      names = "--check",
      paramLabel = "FILE",
      description =
          "Check and bound a schedule that was made elsewhere: a CSV of task,machine and optionally start.")
  private @Nullable Path check;

  @Option(
      names = "--forecast",
      paramLabel = "DIR",
      description =
          "The output of forecast or predict. VMs whose fleet row names a background series are slowed by its load.")
  private @Nullable Path forecast;

  @Mixin private TimeRangeOptions times;
  @Mixin private ScheduleOptions options;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    refuseIdleOptions();
    return new ScheduleStage(source(engine), options.settings(engine, times.range(), check));
  }

  private ScheduleStage.Source source(Engine engine) throws IOException {
    if (etc != null) {
      return options.ofMatrix(etc, machines == null ? 0 : machines, prices);
    }
    if (workflow != null) {
      return options.ofWorkflow(
          engine, new WorkflowInput(workflow, negativeAsZero), prices, forecast);
    }
    return options.ofTasks(engine, Objects.requireNonNull(tasks), times.range(), forecast);
  }

  /** Refuses options that would mean nothing. */
  private void refuseIdleOptions() {
    if (Stream.of(etc, tasks, workflow).filter(Objects::nonNull).count() != 1) {
      throw new BadInputException(
          "schedule needs exactly one of --etc FILE, --tasks PATH and --workflow FILE.");
    }
    if (negativeAsZero && workflow == null) {
      throw new BadInputException("--negative-as-zero goes with --workflow.");
    }
    if (machines != null && (etc == null || machines < 1)) {
      throw new BadInputException("--machines goes with --etc, and must be at least 1.");
    }
    if (prices.length > 0 && tasks != null) {
      throw new BadInputException(
          "--prices goes with --etc or a workflow's cost matrix; a fleet has its own prices.");
    }
    if (forecast != null && etc != null) {
      throw new BadInputException(
          "--forecast goes with --tasks and a --fleet; an ETC matrix has its own times.");
    }
    if (tasks == null && !times.range().equals(TimeRange.ALL)) {
      throw new BadInputException("--since and --until go with --tasks and a folder of tables.");
    }
    if (forecast == null && isGiven("--forecast-by")) {
      throw new BadInputException("--forecast-by goes with --forecast DIR.");
    }
    for (String option : OPTIONS_OF_A_SEARCH) {
      if (check != null && isGiven(option)) {
        throw new BadInputException(
            "--check takes the schedule from its file, and searches for none; leave out "
                + option
                + ".");
      }
    }
  }

  /** A checkpoint has a fingerprint of its tasks and machines. */
  @Override
  protected boolean checksInputOnResume() {
    return true;
  }

  @Override
  protected List<Path> inputs() {
    return Stream.of(
            Stream.ofNullable(etc),
            Stream.ofNullable(tasks),
            Stream.ofNullable(workflow),
            Stream.ofNullable(check),
            Stream.ofNullable(forecast),
            options.inputs().stream())
        .flatMap(paths -> paths)
        .toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            "schedule", stored -> ScheduleChapter.of(stored.as(ScheduleResult.class), stored)));
  }
}
