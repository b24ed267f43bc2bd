package myrmex.jobs.forecast;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how far to forecast. */
final class HorizonOptions {
  @Option(
      names = "--horizon",
      paramLabel = "N",
      description =
          "How many steps to forecast ahead. Default: 12; in forecast, a day for a job log's load.")
  private @Nullable Integer horizon;

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description = "The share of true values that an interval is to hold. Default: 0.9.")
  private double level = ForecastRow.Request.DEFAULT.level();

  /** Refuses either option if it is out of range. */
  ForecastRow.Request request() {
    return new ForecastRow.Request(
        Objects.requireNonNullElse(horizon, ForecastRow.Request.DEFAULT.horizon()), level);
  }

  /** For a training, whose default depends on the table. */
  Horizon horizon() {
    int steps = request().horizon();
    return horizon == null ? new Horizon(null, false) : new Horizon(steps, true);
  }

  double level() {
    return level;
  }
}
