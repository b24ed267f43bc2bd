package myrmex.jobs.usage;

import java.util.OptionalLong;
import myrmex.core.BadInputException;
import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.Option;

/** The options that {@code usage} and {@code run} share. */
public final class UsageOptions {
  private static final long MOST_CORES = 1_000_000_000;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "How many cores the cluster has. Default: auto, which infers it from the log.")
  private String cores = "auto";

  @Option(
      names = {"--anonymise", "--anonymize"},
      description = "Replace the names of users and accounts, so that the report can be passed on.")
  private boolean anonymise;

  /** Refuses a number of cores that no cluster has. */
  public UsageStage.Settings settings() {
    if (cores.equals("auto")) {
      return new UsageStage.Settings(OptionalLong.empty(), anonymise);
    }
    long given = NumberUtils.toLong(cores.strip(), 0);
    if (given < 1 || given > MOST_CORES) {
      throw new BadInputException(
          "--cores is %s; give a whole number from 1 to a billion, such as 4096, or auto."
              .formatted(BadInputException.quote(cores)));
    }
    return new UsageStage.Settings(OptionalLong.of(given), anonymise);
  }
}
