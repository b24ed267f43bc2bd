package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.List;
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
      "  myrmex schedule --etc times.txt --time 30s --gap 0.5%% --out plan"
    })
public final class ScheduleTool extends StageTool {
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
      description = "What a unit of time costs on each machine of the matrix. Default: 1 each.")
  private double[] prices = {};

  @Option(
      names = "--tasks",
      paramLabel = "PATH",
      description =
          "A CSV of tasks (id,duration; optional cpu,memory,deadline,duration.TYPE), or a folder that ingest wrote for a Google trace.")
  private @Nullable Path tasks;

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
    if (machines != null && (etc == null || machines < 1)) {
      throw new BadInputException("--machines goes with --etc, and must be at least 1.");
    }
    if (prices.length > 0 && etc == null) {
      throw new BadInputException("--prices goes with --etc; a fleet has its own prices.");
    }
    if (forecast != null && etc != null) {
      throw new BadInputException(
          "--forecast goes with --tasks and a --fleet; an ETC matrix has its own times.");
    }
    if (etc != null && !times.range().equals(TimeRange.ALL)) {
      throw new BadInputException("--since and --until go with --tasks and a folder of tables.");
    }
    if (forecast == null && isGiven("--forecast-by")) {
      throw new BadInputException("--forecast-by goes with --forecast DIR.");
    }
    if (etc != null && tasks == null) {
      return options.forMatrix(engine, etc, machines == null ? 0 : machines, prices);
    }
    if (tasks != null && etc == null) {
      return options.forTasks(engine, tasks, times.range(), forecast);
    }
    throw new BadInputException("schedule needs exactly one of --etc FILE and --tasks PATH.");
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
