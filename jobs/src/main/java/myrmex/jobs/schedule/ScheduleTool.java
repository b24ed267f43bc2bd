package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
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
      "  myrmex schedule --etc times.txt --time 30s --out plan"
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
      names = "--tasks",
      paramLabel = "PATH",
      description =
          "A folder that ingest wrote. Its batch is the runs that started and finished in it.")
  private @Nullable Path tasks;

  @Mixin private ScheduleOptions options;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    if (machines != null && (etc == null || machines < 1)) {
      throw new BadInputException("--machines goes with --etc, and must be at least 1.");
    }
    if (etc != null && tasks == null) {
      return options.forMatrix(engine, etc, machines == null ? 0 : machines);
    }
    if (tasks != null && etc == null) {
      return options.forTraces(engine).of(tasks, tasks);
    }
    throw new BadInputException("schedule needs exactly one of --etc FILE and --tasks PATH.");
  }

  @Override
  protected List<Path> inputs() {
    return Stream.of(Stream.ofNullable(etc), Stream.ofNullable(tasks), options.inputs().stream())
        .flatMap(paths -> paths)
        .toList();
  }
}
