package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveForecasts;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.ErrorQuantiles;
import myrmex.learning.forecast.Intervals;
import myrmex.learning.forecast.LeadRanges;
import myrmex.learning.forecast.Method;

/**
 * Each method's forecasts of the validation part, to which none was fitted. They choose the default
 * and calibrate the intervals.
 */
record Validation(List<Row> rows) implements Serializable {
  /** Those that can be the default, but for the blend. */
  private static final List<Method> SINGLE =
      List.of(
          Method.PERSISTENCE,
          Method.SEASONAL_NAIVE,
          Method.SIMPLE_MEDIAN,
          Method.RIDGE,
          Method.GRADIENT_BOOSTING,
          Method.LSTM_SHARED,
          Method.LSTM);

  private static final int BLENDS = 10;
  private static final int FEWEST_ROWS = 20;

  /** One point, forecast from one origin. The errors are those of {@link #SINGLE}. */
  record Row(long lead, double weight, double[] errors, ErrorQuantiles quantiles)
      implements Serializable {
    double errorOf(DirectForecaster.Choice choice) {
      return choice.method() == Method.BLEND
          ? errorOfBlend(choice.lstmShareAt(lead))
          : errors[SINGLE.indexOf(choice.method())];
    }

    double errorOfBlend(double lstmShare) {
      double lstm = errors[SINGLE.indexOf(Method.LSTM)];
      return lstm + (1 - lstmShare) * (errors[SINGLE.indexOf(Method.GRADIENT_BOOSTING)] - lstm);
    }
  }

  /** Forecasts from this share of the origins in the validation part of each piece. */
  static Validation of(DirectForecaster model, List<Curve> pieces, double share) {
    Leads leads = new Leads(model.features());
    List<Row> rows = new ArrayList<>();
    for (Curve piece : pieces) {
      Random random = new Random(piece.rank(0));
      int first = CurveSplitter.VALIDATION.known(piece.size());
      CurveForecasts forecasts =
          new CurveForecasts(
              model, new CurveSplitter.Split(piece, first, TrainingSets.clusterOf(piece)), first);
      for (int known = first; known < piece.size(); known++) {
        if (random.nextDouble() < share) {
          forecasts.moveTo(known, piece.times()[known]);
          // An origin costs more than a forecast from it.
          for (int number = 0; number < 2 * leads.perOrigin(); number++) {
            int lead = leads.draw(number / 2, random);
            int point = piece.pointAt(piece.times()[known] + (lead - 1) * piece.stepSeconds());
            if (point >= 0) {
              rows.add(rowOf(forecasts.at(piece.times()[point]), piece.value(point)));
            }
          }
        }
      }
    }
    return new Validation(rows);
  }

  private static Row rowOf(CurveForecasts forecasts, double actual) {
    return new Row(
        forecasts.lead(),
        Examples.weightOf(forecasts.origin(), forecasts.spread()),
        SINGLE.stream().mapToDouble(method -> actual - forecasts.of(method)).toArray(),
        forecasts.errors());
  }

  /** For each range of leads, the network's share in the blend with the least loss. */
  List<Double> lstmShares() {
    return LeadRanges.fit(
        rows,
        Row::lead,
        FEWEST_ROWS,
        own ->
            IntStream.rangeClosed(0, BLENDS)
                .mapToObj(part -> (double) (BLENDS - part) / BLENDS)
                .min(
                    Comparator.comparingDouble(
                        share -> lossOf(own, row -> row.errorOfBlend(share))))
                .orElseThrow());
  }

  /** The loss of each method that can be the default. Of equals, the simpler comes first. */
  Map<Method, Double> losses(List<Double> lstmShares) {
    Map<Method, Double> losses = new EnumMap<>(Method.class);
    for (Method method : Stream.concat(SINGLE.stream(), Stream.of(Method.BLEND)).toList()) {
      DirectForecaster.Choice choice = new DirectForecaster.Choice(method, lstmShares);
      losses.put(method, lossOf(rows, row -> row.errorOf(choice)));
    }
    return losses;
  }

  private static double lossOf(List<Row> rows, ToDoubleFunction<Row> error) {
    return rows.stream()
        .mapToDouble(row -> row.weight() * Math.abs(error.applyAsDouble(row)))
        .average()
        .orElse(0);
  }

  Intervals intervalsOf(DirectForecaster.Choice choice) {
    return Intervals.of(
        rows.stream()
            .map(
                row -> new Intervals.Scored(row.lead(), row.quantiles.scoreOf(row.errorOf(choice))))
            .toList());
  }
}
