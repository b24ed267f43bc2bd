package myrmex.jobs.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.driver.Trial;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.TimeConverter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long to search. */
public final class BudgetOptions {
  private static final int CPU_ISLANDS = 2;
  private static final int CLUSTER_ISLANDS = 4;
  private static final Duration DEFAULT_TIME = Duration.ofSeconds(10);
  private static final long DEFAULT_STEPS = 1_000_000;
  private static final int DEFAULT_ANTS = 8;
  private static final int DEFAULT_ISLANDS = 2;
  private static final int DEFAULT_ROUNDS = 2;

  /** A round costs little to start in this process, but about a dozen seconds as a job on YARN. */
  private static final Duration EMBEDDED_ROUND = Duration.ofMillis(2500);

  private static final Duration LONG_ROUND = Duration.ofSeconds(60);
  private static final int MOST_SHORT_ROUNDS = 4;

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "How long to search, without the start-up of jobs: 500ms, 10s, 2m. Default: 10s.")
  private @Nullable Duration time;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description =
          "The work of each ant in each round. Without --time, this and the next three give"
              + " a budget in steps, whose result depends on the seed alone. Default: 1000000.")
  private @Nullable Long steps;

  @Option(
      names = "--ants",
      paramLabel = "N",
      description = "Ants on each island. Default: 8 in steps.")
  private @Nullable Integer ants;

  @Option(
      names = "--islands",
      paramLabel = "N",
      description =
          "Colonies that search side by side; map tasks on a cluster. Default: 2 in steps.")
  private @Nullable Integer islands;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "How often the islands pool their results; jobs on a cluster. Default: 2 in steps.")
  private @Nullable Integer rounds;

  /**
   * The budget for kernels on this device. A GPU that is demanded here, and missing, is refused at
   * once.
   */
  public Budget budget(Engine engine, Device device, Trial trial) throws IOException {
    Budget onCpu = onCpu(engine);
    if (!engine.isEmbedded()) {
      return onCpu;
    }
    if (device == Device.GPU) {
      requireGpu();
    }
    return onCpu.isTimed() && wantsGpu(device, trial, engine, onCpu) ? budget(true, 1) : onCpu;
  }

  /** The budget for a search that has no kernel. */
  Budget onCpu(Engine engine) {
    return engine.isEmbedded()
        ? budget(true, Math.min(CPU_ISLANDS, engine.embeddedSlots()))
        : budget(false, CLUSTER_ISLANDS);
  }

  /**
   * Whether the islands of this budget would each take the GPU, which they would then have to
   * share. One island with all the cores takes their place, and has the CPU to itself if that wins
   * after all.
   */
  private static boolean wantsGpu(Device device, Trial trial, Engine engine, Budget onCpu) {
    int threads = (engine.embeddedSlots() - 1) / onCpu.islands() + 1;
    return device == Device.GPU
        || (device == Device.AUTO && trial.favoursGpu(threads, onCpu.ants()));
  }

  static void requireGpu() throws IOException {
    try {
      Gpu.check();
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
  }

  /** Only a budget in time takes defaults from the engine. */
  Budget budget(boolean embedded, int islandsToFillHardware) {
    if (time != null && steps != null) {
      throw new BadInputException("--time and --steps are two budgets; give only one of them.");
    }
    if (time == null && Stream.of(steps, ants, islands, rounds).anyMatch(Objects::nonNull)) {
      return Budget.ofSteps(
          Objects.requireNonNullElse(steps, DEFAULT_STEPS),
          Objects.requireNonNullElse(ants, DEFAULT_ANTS),
          Objects.requireNonNullElse(islands, DEFAULT_ISLANDS),
          Objects.requireNonNullElse(rounds, DEFAULT_ROUNDS));
    }
    Duration whole = Objects.requireNonNullElse(time, DEFAULT_TIME);
    long shortRounds = embedded ? Math.min(MOST_SHORT_ROUNDS, whole.dividedBy(EMBEDDED_ROUND)) : 0;
    int fittingRounds = (int) Math.max(1, Math.max(shortRounds, whole.dividedBy(LONG_ROUND)));
    Budget budget =
        Budget.ofTime(
            whole,
            Objects.requireNonNullElse(islands, islandsToFillHardware),
            Objects.requireNonNullElse(rounds, fittingRounds));
    return ants == null ? budget : budget.withAnts(ants);
  }
}
