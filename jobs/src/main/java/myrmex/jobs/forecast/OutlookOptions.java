package myrmex.jobs.forecast;

import picocli.CommandLine.Option;

/** The options that say how far to forecast. */
final class OutlookOptions {
  @Option(
      names = "--horizon",
      paramLabel = "N",
      description = "How many steps to forecast past each curve's end. Default: 12.")
  private int horizon = Outlook.Request.DEFAULT.horizon();

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description = "The share of true values that an interval is to hold. Default: 0.9.")
  private double level = Outlook.Request.DEFAULT.level();

  Outlook.Request request() {
    return new Outlook.Request(horizon, level);
  }
}
