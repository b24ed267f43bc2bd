package myrmex.jobs.usage;

import java.util.OptionalLong;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code usage} and {@code run} share. */
public final class UsageOptions {
  private static final long MOST_CORES = 1_000_000_000;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "How many cores the cluster has. Default: inferred from the log.")
  private @Nullable Long cores;

  @Option(
      names = {"--anonymise", "--anonymize"},
      description = "Replace the names of users and accounts, so that the report can be passed on.")
  private boolean anonymise;

  /** Refuses a number of cores that no cluster has. */
  public UsageStage.Settings settings() {
    if (cores == null) {
      return new UsageStage.Settings(OptionalLong.empty(), anonymise);
    }
    BadInputException.requireWithin("--cores", cores, 1, MOST_CORES);
    return new UsageStage.Settings(OptionalLong.of(cores), anonymise);
  }
}
