package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Mechanism;
import myrmex.colony.batch.FleetBatch;
import myrmex.colony.batch.MatrixBatch;
import myrmex.colony.batch.NamedFleet;
import myrmex.colony.batch.TaskList;
import myrmex.colony.rounds.ColonyKind;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.gpu.Device;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.ClassFiles;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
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
      converter = AlgorithmChoice.Converter.class,
      completionCandidates = AlgorithmChoice.Converter.class,
      description =
          "One of ${COMPLETION-CANDIDATES}, or a class of your own such as com.example.Mine. Default: colony.")
  private AlgorithmChoice algorithm = AlgorithmChoice.COLONY;

  @Option(
      names = "--classpath",
      split = ",",
      paramLabel = "JAR_OR_FOLDER",
      description = "Where the classes of your own algorithm are.")
  private List<Path> classPath = new ArrayList<>();

  @Option(
      names = "--exclusive",
      description =
          "Run one task at a time on each VM. Default: side by side, while their requests fit.")
  private boolean exclusive;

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
    return Stream.concat(Stream.ofNullable(fleet), classPath.stream()).toList();
  }

  /** Reads the fleet and checks the options now, for a folder that an earlier stage will fill. */
  public ForecastScheduling forForecasts(Engine engine, TimeRange range) throws IOException {
    if (!exclusive) {
      requireSearchOfSharedVms();
    }
    SearchSettings settings = settings(engine, range, null);
    NamedFleet named = readFleet(engine);
    return (ingested, origin, forecast) -> {
      Path used = named.fleet().backgrounds().isEmpty() ? null : forecast.orElse(null);
      return new ScheduleStage(
          (workspace, oneAtATime) -> {
            NamedFleet vms = loaded(named, used, oneAtATime, workspace);
            return new TraceTasks(workspace, ingested, origin, range, vms, objective.arrivals())
                .read();
          },
          settings);
    };
  }

  /** What the search would refuse only after all the stages before it. */
  private void requireSearchOfSharedVms() {
    if (algorithm.is(Algorithm.ACS)) {
      throw new BadInputException("--algorithm acs cannot share VMs; add --exclusive.");
    }
    if (device == Device.GPU && objective.deadline() != null) {
      ColonyKind.RENTAL.requireKernel();
    }
  }

  private NamedFleet loaded(
      NamedFleet named, @Nullable Path forecast, boolean oneAtATime, Workspace workspace)
      throws IOException {
    NamedFleet vms = oneAtATime ? named.oneTaskAtATime() : named;
    return forecast == null ? vms : vms.with(ForecastLoads.read(workspace, forecast, basis, vms));
  }

  private NamedFleet readFleet(Engine engine) throws IOException {
    return UserFile.readOrUsual(fleet, "fleet.csv", "--fleet", engine.conf(), NamedFleet::read);
  }

  private NamedFleet readFleet(Engine engine, @Nullable Path forecast) throws IOException {
    NamedFleet named = readFleet(engine);
    if (forecast != null && named.fleet().backgrounds().isEmpty()) {
      throw new BadInputException(
          "no row of "
              + named.name()
              + " names a series in a column background, so --forecast would change nothing. Add one to a --fleet.");
    }
    return named;
  }

  /** Makes the stage that schedules an ingested folder's batch, or says why there is none. */
  @FunctionalInterface
  public interface ForecastScheduling {
    /** Messages name {@code origin}, the trace that the folder is being made from. */
    Stage of(Path ingested, Path origin, Optional<Path> forecast);
  }

  /** For an ingested folder, or a user's own CSV. */
  ScheduleStage.Source ofTasks(Engine engine, Path tasks, TimeRange range, @Nullable Path forecast)
      throws IOException {
    FileSystem fs = tasks.getFileSystem(engine.conf());
    NamedFleet named = readFleet(engine, forecast);
    if (fs.exists(tasks) && fs.getFileStatus(tasks).isDirectory()) {
      return (workspace, oneAtATime) -> {
        NamedFleet vms = loaded(named, forecast, oneAtATime, workspace);
        return new TraceTasks(workspace, tasks, tasks, range, vms, objective.arrivals())
            .readOrRefuse();
      };
    }
    if (!range.equals(TimeRange.ALL) && fs.exists(tasks)) {
      throw new BadInputException(
          "--since and --until go with a folder of tables; a CSV of tasks has no times.");
    }
    return (workspace, oneAtATime) -> {
      NamedFleet vms = loaded(named, forecast, oneAtATime, workspace);
      FleetBatch batch =
          UserFile.read(
              tasks, "--tasks", workspace.conf(), (in, name) -> TaskList.read(in, name, vms));
      if (objective.arrivals()
          && batch.tasks().stream().allMatch(task -> task.releaseSeconds() == 0)) {
        throw new BadInputException(
            batch.origin().name()
                + " has no release time above 0, so nothing arrives. Add a column release, or leave out --arrivals.");
      }
      return batch;
    };
  }

  ScheduleStage.Source ofWorkflow(
      Engine engine, WorkflowInput input, double[] prices, @Nullable Path forecast)
      throws IOException {
    refuseArrivals("a workflow");
    if (device == Device.GPU) {
      ColonyKind.GRAPH.requireKernel();
    }
    NamedFleet named = readFleet(engine, forecast);
    return (workspace, oneAtATime) ->
        input.read(
            workspace, loaded(named, forecast, oneAtATime, workspace), fleet != null, prices);
  }

  ScheduleStage.Source ofMatrix(Path file, int machines, double[] prices) {
    if (fleet != null) {
      throw new BadInputException("--fleet goes with --tasks; an ETC matrix has its own machines.");
    }
    refuseArrivals("an ETC matrix");
    return (workspace, oneAtATime) ->
        UserFile.read(
            file,
            "--etc",
            workspace.conf(),
            (in, name) -> MatrixBatch.read(in, name, machines, prices));
  }

  private void refuseArrivals(String input) {
    if (objective.arrivals()) {
      throw new BadInputException(
          "--arrivals goes with --tasks; " + input + " has no release times.");
    }
  }

  /** Checks the options. With {@code check}, that file takes the place of the algorithm. */
  SearchSettings settings(Engine engine, TimeRange range, @Nullable Path check) throws IOException {
    AlgorithmChoice chosen = check == null ? algorithm : AlgorithmChoice.CHECK;
    objective.check(chosen);
    if (device == Device.GPU) {
      requireKernel(chosen, engine);
    }
    if (!classPath.isEmpty() && !chosen.isClass()) {
      throw new BadInputException(
          "--classpath is for an algorithm of your own; give its class to --algorithm.");
    }
    budget.onCpu(engine); // Refuses a budget out of range.
    return new SearchSettings(
        chosen,
        chosen.isClass()
            ? OwnAlgorithm.load(chosen.name(), ClassFiles.in(classPath, engine.conf()))
            : null,
        check,
        budget,
        seed.seed(),
        device,
        Set.copyOf(without),
        antsOnly,
        exclusive,
        objective,
        range);
  }

  private void requireKernel(AlgorithmChoice chosen, Engine engine) throws IOException {
    if (!chosen.usesIslands()) {
      throw new BadInputException(
          "--algorithm " + chosen + " runs on the CPU only; leave out --device gpu.");
    }
    if (objective.arrivals()) {
      ColonyKind.ARRIVAL.requireKernel();
    }
    if (objective.deadline() != null && objective.billingSeconds() != null) {
      ColonyKind.RENTAL.requireKernel();
    }
    if (engine.isEmbedded()) {
      BudgetOptions.requireGpu();
    }
  }
}
