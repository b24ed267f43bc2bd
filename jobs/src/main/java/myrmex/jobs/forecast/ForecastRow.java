package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.features.Features;
import myrmex.report.SummaryFile;
import myrmex.report.forecast.ForecastResult;
import myrmex.report.forecast.PredictResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A forecast of a step after a curve's last known point: a row of forecast's {@code outlook}, and
 * of predict's {@code predictions}.
 *
 * @param persistence the last known value
 * @param actual what really came, if the input has it; else NaN
 * @param lstm what the network alone forecasts
 */
public record ForecastRow(
    String series,
    String kind,
    int cluster,
    long time,
    int horizon,
    double forecast,
    double lower,
    double upper,
    double persistence,
    double actual,
    double lstm) {
  static final RecordTable<ForecastRow> OF_FORECAST =
      new RecordTable<>("outlook", ForecastRow.class);
  static final RecordTable<ForecastRow> OF_PREDICT =
      new RecordTable<>("predictions", ForecastRow.class);

  public ForecastRow {
    // A table without that column has the network's forecasts.
    lstm = Double.isNaN(lstm) ? forecast : lstm;
  }

  /**
   * How far to forecast.
   *
   * @param level the share of true values that the intervals are to hold
   */
  public record Request(int horizon, double level) implements Serializable {
    static final Request DEFAULT = new Request(12, 0.9);

    public Request {
      if (horizon < 1 || horizon > Features.LONGEST) {
        throw new BadInputException(
            "--horizon is %d; it must be from 1 to %d steps.".formatted(horizon, Features.LONGEST));
      }
      if (!(level > 0 && level <= 0.99)) {
        throw new BadInputException(
            "--level is " + level + "; it must be above 0 and at most 0.99, such as 0.9 for 90%.");
      }
    }
  }

  /**
   * The rows in a folder that the user gave after {@code --forecast}.
   *
   * @param level the share of true values that their intervals are to hold
   * @param hasWindows whether the folder also has its test's windows, from {@code --test-from}
   */
  public record Stored(
      RecordTable<ForecastRow> table,
      long stepSeconds,
      String metric,
      double level,
      boolean hasWindows) {
    /** The rows of those windows; none without them. */
    public void scanTested(Dataset folder, Consumer<ForecastRow> sink) throws IOException {
      if (hasWindows) {
        Prediction.TABLE.scan(
            folder,
            row ->
                sink.accept(
                    new ForecastRow(
                        row.series(),
                        row.kind(),
                        row.cluster(),
                        row.time(),
                        row.horizon(),
                        row.byDefault(),
                        row.lower(),
                        row.upper(),
                        row.persistence(),
                        row.actual(),
                        row.lstm())));
      }
    }

    /** Refuses a folder that has none, or not all. */
    public static Stored in(Path folder, Workspace workspace) throws IOException {
      String name = workspace.nameOf(folder);
      StoredModel.requireResult(folder, "--forecast", workspace);
      Stored stored =
          Summaries.in(folder, workspace.conf())
              .flatMap(Stored::of)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          name
                              + " was not written by forecast or predict; in the output of run, --forecast needs forecast/."));
      StoredTables.requireWhole(workspace, folder, stored.table().name(), name);
      return stored;
    }

    private static Optional<Stored> of(SummaryFile summary) {
      RecordTable<ForecastRow> table =
          Map.of(ForecastResult.COMMAND, OF_FORECAST, PredictResult.COMMAND, OF_PREDICT)
              .get(summary.command());
      if (table == null) {
        return Optional.empty();
      }
      CommonKeys keys = summary.as(CommonKeys.class);
      return Optional.of(
          new Stored(
              table,
              keys.stepS(),
              keys.metric(),
              keys.settings().level(),
              keys.settings().testFrom() != null));
    }
  }

  /** What {@link ForecastResult} and {@link PredictResult} both have. */
  private record CommonKeys(long stepS, String metric, CommonSettings settings) {}

  private record CommonSettings(double level, @Nullable Long testFrom) {}

  /** With the truth from {@code whole}, whose first metric is the one forecast. */
  static ForecastRow of(CurveSplitter.Split split, Forecast forecast, Curve whole) {
    Curve curve = split.curve();
    int point = whole.pointAt(forecast.time());
    return new ForecastRow(
        curve.name(),
        curve.kind(),
        split.cluster(),
        forecast.time(),
        forecast.horizon(),
        forecast.value(),
        forecast.lower(),
        forecast.upper(),
        curve.value(curve.size() - 1),
        point < 0 ? Double.NaN : whole.value(point),
        forecast.lstm());
  }
}
