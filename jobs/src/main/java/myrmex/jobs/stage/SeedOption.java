package myrmex.jobs.stage;

import picocli.CommandLine.Option;

/** The option that fixes a command's random choices. */
public final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes every random choice. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  public long seed() {
    return seed;
  }
}
