package myrmex.jobs.forecast;

import picocli.CommandLine.Option;

/** The options that say how far to forecast. */
final class HorizonOptions {
  @Option(
      names = "--horizon",
      paramLabel = "N",
      description = "How many steps to forecast past each curve's end. Default: 12.")
  private int horizon = ForecastRow.Request.DEFAULT.horizon();

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description = "The share of true values that an interval is to hold. Default: 0.9.")
  private double level = ForecastRow.Request.DEFAULT.level();

  ForecastRow.Request request() {
    return new ForecastRow.Request(horizon, level);
  }
}
