package myrmex.jobs.usage;

import myrmex.jobs.joblog.LogOptions;
import picocli.CommandLine.Option;

/** The options that {@code usage} and {@code run} share. */
public final class UsageOptions {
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
  public LogOptions settings() {
    return LogOptions.of("--cores", cores, anonymise);
  }
}
