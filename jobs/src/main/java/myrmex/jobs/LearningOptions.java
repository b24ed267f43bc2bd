package myrmex.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import myrmex.gpu.Device;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.learning.Holdout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the cluster and forecast stages that {@code run} and {@code demo} take. */
final class LearningOptions {
  /** The stages that can be left out. */
  enum Skippable {
    REPLAY,
    CLUSTER,
    FORECAST;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "The metric to cluster and forecast. Default: cpu_pct or cpu; cores for a job log.")
  private @Nullable String metric;

  @Option(
      names = "--k",
      paramLabel = "N",
      description = "How many clusters of curves. Default: chosen on a sample.")
  private @Nullable Integer k;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "How long the forecasters train. Default: 10, and 2 in demo.")
  private int epochs = ForecastSettings.DEFAULT_EPOCHS;

  @Option(
      names = "--skip",
      split = ",",
      paramLabel = "STAGE",
      description = "Leave out replay, forecast, or cluster and with it forecast.")
  private List<Skippable> skipped = new ArrayList<>();

  boolean skips(Skippable stage) {
    return skipped.contains(stage);
  }

  ClusterSettings cluster(long seed, Device device) {
    return ClusterSettings.forForecast(
        metric, k, new Holdout(ForecastSettings.DEFAULT_HOLDOUT), seed, device);
  }

  ForecastSettings forecast(long seed) {
    return ForecastSettings.of(metric, epochs, seed);
  }
}
