package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.ShareConverter;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.UserFile;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.sleep.Assumptions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that describe a simulated room. */
final class RoomOptions {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The output of thermal fit.")
  private Path model;

  @Option(
      names = "--jobs",
      required = true,
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote from a Slurm, PBS or SWF log.")
  private Path jobs;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Option(
      names = "--forecaster",
      paramLabel = "DIR",
      description =
          "The output of forecast, by which jobs' utilisation evolves. Default: it stays as logged.")
  private @Nullable Path forecaster;

  @Option(
      names = "--load",
      converter = ShareConverter.class,
      paramLabel = "SHARE",
      description =
          "The share of the cores that jobs ask for, on average. Default: ${DEFAULT-VALUE}.")
  private double load = 0.6;

  @Option(names = "--racks", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int racks = RoomSize.DEFAULT.racks();

  @Option(
      names = "--servers-per-rack",
      paramLabel = "N",
      description = "Default: ${DEFAULT-VALUE}.")
  private int serversPerRack = RoomSize.DEFAULT.serversPerRack();

  @Option(
      names = "--cores-per-server",
      paramLabel = "N",
      description =
          "Default: what the telemetry's cores column shows; or else, with --sleep, the size of the log's nodes; or else 24.")
  private @Nullable Integer coresPerServer;

  @Option(
      names = "--largest-job",
      paramLabel = "CORES",
      description = "Leave out jobs of more cores, and count them. Default: keep all.")
  private long largestJob = Long.MAX_VALUE;

  @Option(
      names = "--days",
      paramLabel = "N",
      description = "The length of an episode. Default: 3. With --sleep it is the most, and 28.")
  private @Nullable Integer days;

  @Option(
      names = "--reward",
      paramLabel = "FILE",
      description = "The reward's weights. Default: those of conf/reward.csv.")
  private @Nullable Path reward;

  @Option(
      names = "--cooling",
      paramLabel = "FILE",
      description = "The efficiency of cooling. Default: that of conf/cooling.csv.")
  private @Nullable Path cooling;

  /** With assumptions, for a room that sleeps. */
  RoomSettings settings(@Nullable Assumptions assumed, Configuration conf) throws IOException {
    int length = Objects.requireNonNullElse(days, assumed == null ? 3 : RoomSettings.SLEEP_DAYS);
    Scenario.requireLoadAndDays(load, length);
    if (largestJob < 1) {
      throw new BadInputException("--largest-job is " + largestJob + "; it must be at least 1.");
    }
    return new RoomSettings(
        model,
        jobs,
        times.range(),
        forecaster,
        new RoomSize(
            racks,
            serversPerRack,
            Objects.requireNonNullElse(coresPerServer, RoomSize.DEFAULT.coresPerServer())),
        coresPerServer != null,
        largestJob,
        load,
        length,
        UserFile.readOrUsual(cooling, "cooling.csv", "--cooling", conf, CoolingCurve::read),
        UserFile.readOrUsual(reward, "reward.csv", "--reward", conf, RewardWeights::read),
        assumed);
  }

  List<Path> inputs() {
    return Stream.of(model, jobs, forecaster, reward, cooling).filter(Objects::nonNull).toList();
  }
}
