package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.Training;
import myrmex.report.forecast.ForecastResult;
import org.jspecify.annotations.Nullable;

/**
 * What the forecast stage is to do.
 *
 * @param metric null for the default
 * @param with the other inputs: metrics, labels, {@code clock} or {@code none}; null for the
 *     design's own choice
 */
public record ForecastSettings(
    @Nullable String metric,
    Design design,
    @Nullable List<String> with,
    Holdout holdout,
    Training training,
    ForecastRow.Request outlook) {
  /** The share of each curve that is its test part, unless the user says otherwise. */
  public static final double DEFAULT_HOLDOUT = 0.2;

  public static final int DEFAULT_EPOCHS = 30;

  private static final String CLOCK = "clock";
  private static final String NONE = "none";
  private static final List<String> USUAL_METRICS =
      List.of("cpu_pct", "cpu", "memory_pct", "memory", "cores");

  public ForecastSettings {
    if (holdout.share() == 0) {
      throw new BadInputException(
          "--holdout is 0; forecast needs a test part to score, such as 0.2 for the last 20%.");
    }
  }

  /** The defaults, but for these. */
  public static ForecastSettings of(@Nullable String metric, int epochs, long seed) {
    return new ForecastSettings(
        metric,
        Design.FULL,
        null,
        new Holdout(DEFAULT_HOLDOUT),
        new Training(epochs, Training.USUAL_RATE, seed),
        ForecastRow.Request.DEFAULT);
  }

  public ForecastSettings withHorizon(int steps) {
    return new ForecastSettings(
        metric, design, with, holdout, training, new ForecastRow.Request(steps, outlook.level()));
  }

  /** The networks' inputs from this table. */
  Inputs inputs(CurveTable table) throws IOException {
    String target =
        design == Design.CLASSIC ? Curves.typedOrCpu(table, metric) : Curves.metric(table, metric);
    List<String> names =
        with == null
            ? usual(table)
            : with.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.equals(NONE))
                .distinct()
                .toList();
    List<String> known = new ArrayList<>(table.metrics());
    if (design == Design.FULL) {
      known.add(CLOCK);
      known.addAll(Curve.LABELS);
    }
    if (with == null && !known.containsAll(names)) {
      throw new BadInputException(
          "the classic design reads a metric cores, and these series have none. Give --with another metric, or --with none.");
    }
    for (String name : names) {
      if (!known.contains(name)) {
        throw new BadInputException(
            "the %s design cannot be given %s; with these series, --with takes %s or none."
                .formatted(design, BadInputException.quote(name), String.join(", ", known)));
      }
    }
    return new Inputs(
        design,
        Stream.concat(Stream.of(target), table.metrics().stream().filter(names::contains))
            .distinct()
            .toList(),
        design == Design.FULL && names.contains(CLOCK),
        Curve.LABELS.stream().filter(names::contains).toList());
  }

  private List<String> usual(CurveTable table) {
    return design == Design.CLASSIC
        ? List.of("cores")
        : Stream.concat(USUAL_METRICS.stream().filter(table.metrics()::contains), Stream.of(CLOCK))
            .toList();
  }

  ForecastResult.Settings describe(Inputs inputs, Curves curves) {
    List<String> shown = new ArrayList<>(inputs.metrics().subList(1, inputs.metrics().size()));
    if (inputs.clock()) {
      shown.add(CLOCK);
    }
    shown.addAll(inputs.labels());
    return new ForecastResult.Settings(
        design,
        training.epochs(),
        holdout.share(),
        outlook.horizon(),
        training.learningRate(),
        outlook.level(),
        shown,
        curves.since(),
        curves.until());
  }
}
