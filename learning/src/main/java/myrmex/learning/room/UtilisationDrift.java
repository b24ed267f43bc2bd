package myrmex.learning.room;

import java.io.Serializable;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.features.Peers;

/**
 * How a job's utilisation changes while it runs.
 *
 * @param paths for each whole percent that a job may start at, the change after each step; none to
 *     stay as logged
 */
public record UtilisationDrift(long stepSeconds, float[][] paths) implements Serializable {
  /** Utilisation stays at the log's mean. */
  public static final UtilisationDrift NONE =
      new UtilisationDrift(Room.STEP_SECONDS, new float[0][]);

  private static final int HISTORY = 12;
  private static final int HORIZON = 288;

  /**
   * What a forecaster of {@code cpu_pct} expects after twelve steps at each level. A direct one
   * holds a constant curve where it is, so it is also shown the idle server before the job.
   *
   * @param name how messages name the forecaster
   */
  public static UtilisationDrift of(Forecaster forecaster, int coresPerServer, String name) {
    String metric = forecaster.encoding().inputs().metric();
    if (!metric.equals("cpu_pct")) {
      throw new BadInputException(
          "%s forecasts %s, but a room needs cpu_pct. Run forecast with --metric cpu_pct."
              .formatted(name, BadInputException.quote(metric)));
    }
    long step = forecaster.encoding().stepSeconds();
    int idle = forecaster instanceof DirectForecaster ? HISTORY : 0;
    Peers none = forecaster.encoding().inputs().peers() ? new Peers() : null;
    long[] times = LongStream.range(0, idle + HISTORY).map(point -> point * step).toArray();
    float[][] paths = new float[101][HORIZON];
    for (int percent = 0; percent < paths.length; percent++) {
      Map<String, Double> known =
          Map.of(metric, (double) percent, "cores", (double) coresPerServer);
      double[][] values =
          forecaster.splitter().metrics().stream()
              .map(
                  input ->
                      IntStream.range(0, times.length)
                          .mapToDouble(
                              point ->
                                  (point < idle ? 0 : 1) * known.getOrDefault(input, Double.NaN))
                          .toArray())
              .toArray(double[][]::new);
      CurveSplitter.Split split =
          forecaster
              .splitter()
              .splitNew(new Curve("job", "given", Map.of(), step, times, values))
              .with(none);
      for (Forecast forecast : forecaster.ahead(split, HORIZON, 0.9)) {
        paths[percent][forecast.horizon() - 1] = (float) (forecast.lstm() - percent) / 100;
      }
    }
    return new UtilisationDrift(step, paths);
  }

  /**
   * A job's utilisation after so many of the room's steps. Beyond the horizon it stays at the last
   * forecast.
   */
  public double utilisation(JobRequest job, int age) {
    long ahead = (long) age * Room.STEP_SECONDS / stepSeconds;
    if (paths.length == 0 || ahead == 0) {
      return job.utilisation();
    }
    float[] path = paths[Math.round(100 * job.utilisation())];
    return Math.max(
        0, Math.min(1, job.utilisation() + path[(int) Math.min(ahead, path.length) - 1]));
  }
}
