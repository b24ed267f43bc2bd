package myrmex.jobs.thermal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.stage.TimeConverter;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.UserFile;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.sleep.Study;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which {@code thermal advise} replays a site's jobs under its settings. */
final class AdviseJobsOptions {
  @Option(
      names = "--jobs",
      paramLabel = "INGESTED",
      description =
          "A folder that ingest wrote from a job log. The settings are simulated on its jobs, and Slurm gets those for power saving.")
  private @Nullable Path jobs;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Option(
      names = "--policy",
      paramLabel = "DIR",
      description = "The output of thermal train --sleep, whose saving is given too.")
  private @Nullable Path policy;

  @Option(
      names = "--max-wait",
      converter = TimeConverter.class,
      paramLabel = "TIME",
      description = "How much longer a job may wait for sleeping nodes, on average. Default: 60s.")
  private @Nullable Duration mostWait;

  @Option(
      names = "--cores-per-server",
      paramLabel = "N",
      description =
          "Default: what the telemetry's cores column shows, or else the size of the log's nodes, or 24.")
  private @Nullable Integer coresPerServer;

  @Option(
      names = "--assumptions",
      paramLabel = "FILE",
      description = "What sleep costs, and its limits. Default: those of conf/sleep.csv.")
  private @Nullable Path assumptions;

  @Option(
      names = "--cooling",
      paramLabel = "FILE",
      description = "The efficiency of cooling. Default: that of conf/cooling.csv.")
  private @Nullable Path cooling;

  /** Null without {@code --jobs}. */
  @Nullable SettingsReplay read(Configuration conf) throws IOException {
    if (jobs == null) {
      if (!times.range().equals(TimeRange.ALL)
          || Stream.of(policy, mostWait, coresPerServer, assumptions, cooling)
              .anyMatch(Objects::nonNull)) {
        throw new BadInputException(
            "--policy, --max-wait, --cores-per-server, --assumptions, --cooling, --since and --until are for a simulation of jobs; add --jobs.");
      }
      return null;
    }
    return new SettingsReplay(
        jobs,
        times.range(),
        policy,
        Study.mostWaitS(mostWait),
        coresPerServer,
        SleepOptions.read(assumptions, conf),
        UserFile.readOrUsual(cooling, "cooling.csv", "--cooling", conf, CoolingCurve::read));
  }

  List<Path> inputs() {
    return Stream.of(jobs, policy, assumptions, cooling).filter(Objects::nonNull).toList();
  }
}
