package myrmex.learning.forecast.training;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.History;

/**
 * A training set as numbers: a row for each point but a curve's first. The last part of each curve
 * is for validation: it picks the epoch and sets the intervals, and nothing is fitted to it.
 */
final class Examples {

  /**
   * The rows of one curve: from {@code first}, for validation from {@code split}, up to {@code
   * end}.
   */
  record Span(int first, int split, int end) {}

  private final float[][] inputs;
  private final float[] changes;
  private final float[] weights;
  private final List<Span> spans = new ArrayList<>();

  Examples(Encoding encoding, List<Curve> curves) {
    int rows = curves.stream().mapToInt(curve -> curve.size() - 1).sum();
    inputs = new float[rows][encoding.width()];
    changes = new float[rows];
    weights = new float[rows];
    int row = 0;
    for (Curve curve : curves) {
      spans.add(
          new Span(
              row, row + CurveSplitter.VALIDATION.known(curve.size()) - 1, row + curve.size() - 1));
      History history = encoding.start(curve, 0);
      for (int point = 1; point < curve.size(); point++, row++) {
        history.writeFeatures(curve.times()[point], inputs[row]);
        changes[row] = (float) ((curve.value(point) - history.baseForecast()) / history.scale());
        weights[row] = (float) (history.scale() / encoding.changes()[0]);
        history.observe(point);
      }
    }
  }

  List<Span> spans() {
    return spans;
  }

  float[] inputs(int row) {
    return inputs[row];
  }

  /** The change from the base forecast, in units of the curve's scale. */
  float change(int row) {
    return changes[row];
  }

  /**
   * That scale, over the mean change of the set. Errors times this add up in the metric's own unit.
   */
  float weight(int row) {
    return weights[row];
  }

  IntStream trainingRows() {
    return spans.stream().flatMapToInt(span -> IntStream.range(span.first(), span.split()));
  }

  IntStream validationRows() {
    return spans.stream().flatMapToInt(span -> IntStream.range(span.split(), span.end()));
  }

  /**
   * The mean validation error of these forecasts of a row's change, over the mean change of the
   * set.
   */
  double validationError(IntToDoubleFunction forecast) {
    return validationRows()
        .mapToDouble(row -> weights[row] * Math.abs(forecast.applyAsDouble(row) - changes[row]))
        .average()
        .orElseThrow();
  }
}
