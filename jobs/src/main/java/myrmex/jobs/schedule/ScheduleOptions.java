package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Mechanism;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.MatrixBatch;
import myrmex.colony.batch.NamedFleet;
import myrmex.colony.batch.TaskList;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.gpu.Device;
import myrmex.gpu.makespan.AntKernel;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Skipped;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the schedule stage, which {@code run} and {@code demo} take too. */
public final class ScheduleOptions {

  @Option(
      names = "--fleet",
      paramLabel = "FILE",
      description =
          "A CSV of VM types: type,count,speed,cpu,memory,price,rack; optional background,background_full. Default: conf/fleet.csv.")
  private @Nullable Path fleet;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: colony.")
  private Algorithm algorithm = Algorithm.COLONY;

  @Option(
      names = "--forecast-by",
      paramLabel = "NAME",
      description =
          "What to take as a forecast's load: its default method, lstm, persistence, or upper for the top of the interval. Default: default.")
  private ForecastLoads.Basis basis = ForecastLoads.Basis.DEFAULT;

  @Mixin private ObjectiveOptions objective = new ObjectiveOptions();
  @Mixin private BudgetOptions budget = new BudgetOptions();

  @Mixin private SeedOption seed = new SeedOption();

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Where the kernels run: ${COMPLETION-CANDIDATES}. Default: auto.")
  private Device device = Device.AUTO;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "MECHANISM",
      description = "Switch off any of ${COMPLETION-CANDIDATES}.")
  private List<Mechanism> without = new ArrayList<>();

  @Option(
      names = "--ants-only",
      description =
          "Leave out the exact search and its stronger bound, and give the ants all the time.")
  private boolean antsOnly;

  public long seed() {
    return seed.seed();
  }

  public Device device() {
    return device;
  }

  /** The files that these options name. */
  public List<Path> inputs() {
    return Stream.ofNullable(fleet).toList();
  }

  /** Reads the fleet and checks the options now, for a folder that an earlier stage will fill. */
  public ForecastScheduling forForecasts(Engine engine, TimeRange range) throws IOException {
    SearchSettings settings = settings(engine, range);
    NamedFleet named = readFleet(engine);
    return (ingested, origin, forecast) ->
        workspace -> {
          Path used = named.fleet().backgrounds().isEmpty() ? null : forecast.orElse(null);
          try {
            Batch batch =
                new TraceTasks(
                        workspace, ingested, origin, range, loaded(named, used, workspace), false)
                    .read();
            return new ScheduleStage(unused -> batch, settings).run(workspace);
          } catch (TraceTasks.NoBatchException e) {
            return new Skipped("schedule", String.valueOf(e.getMessage()));
          }
        };
  }

  private NamedFleet loaded(NamedFleet named, @Nullable Path forecast, Workspace workspace)
      throws IOException {
    return forecast == null
        ? named
        : named.with(ForecastLoads.read(workspace, forecast, basis, named));
  }

  private NamedFleet readFleet(Engine engine) throws IOException {
    return UserFile.readOrUsual(fleet, "fleet.csv", "--fleet", engine.conf(), NamedFleet::read)
        .oneTaskAtATime();
  }

  /** Makes the stage that schedules an ingested folder's batch, or says why there is none. */
  @FunctionalInterface
  public interface ForecastScheduling {
    /** Messages name {@code origin}, the trace that the folder is being made from. */
    Stage of(Path ingested, Path origin, Optional<Path> forecast);
  }

  /** For an ingested folder, or a user's own CSV. */
  Stage forTasks(Engine engine, Path tasks, TimeRange range, @Nullable Path forecast)
      throws IOException {
    FileSystem fs = tasks.getFileSystem(engine.conf());
    NamedFleet named = readFleet(engine);
    if (forecast != null && named.fleet().backgrounds().isEmpty()) {
      throw new BadInputException(
          "no row of "
              + named.name()
              + " names a series in a column background, so --forecast would change nothing. Add one to a --fleet.");
    }
    if (fs.exists(tasks) && fs.getFileStatus(tasks).isDirectory()) {
      return new ScheduleStage(
          workspace ->
              new TraceTasks(
                      workspace, tasks, tasks, range, loaded(named, forecast, workspace), false)
                  .readOrRefuse(),
          settings(engine, range));
    }
    if (!range.equals(TimeRange.ALL) && fs.exists(tasks)) {
      throw new BadInputException(
          "--since and --until go with a folder of tables; a CSV of tasks has no times.");
    }
    return new ScheduleStage(
        workspace -> {
          NamedFleet loaded = loaded(named, forecast, workspace);
          return UserFile.read(
              tasks, "--tasks", workspace.conf(), (in, name) -> TaskList.read(in, name, loaded));
        },
        settings(engine, TimeRange.ALL));
  }

  Stage forMatrix(Engine engine, Path file, int machines, double[] prices) throws IOException {
    if (fleet != null) {
      throw new BadInputException("--fleet goes with --tasks; an ETC matrix has its own machines.");
    }
    return new ScheduleStage(
        workspace ->
            UserFile.read(
                file,
                "--etc",
                workspace.conf(),
                (in, name) -> MatrixBatch.read(in, name, machines, prices)),
        settings(engine, TimeRange.ALL));
  }

  private SearchSettings settings(Engine engine, TimeRange range) throws IOException {
    objective.check(algorithm);
    if (device == Device.GPU && !algorithm.usesIslands()) {
      throw new BadInputException(
          "--algorithm " + algorithm + " runs on the CPU only; leave out --device gpu.");
    }
    return new SearchSettings(
        algorithm,
        budget.budget(engine, algorithm.usesIslands() ? device : Device.CPU, AntKernel.TRIAL),
        seed.seed(),
        device,
        Set.copyOf(without),
        antsOnly,
        objective,
        range);
  }
}
