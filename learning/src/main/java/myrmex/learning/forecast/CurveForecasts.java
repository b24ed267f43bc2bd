package myrmex.learning.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import myrmex.core.Curve;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Options;
import myrmex.learning.forecast.features.Origin;
import myrmex.learning.forecast.features.OriginReader;
import org.jspecify.annotations.Nullable;

/**
 * Each method's forecasts of one curve, from an origin that moves forward. It reads only the points
 * before the origin, and works out only what it is asked for.
 */
public final class CurveForecasts {
  private static final int METHODS = Method.values().length;

  private final DirectForecaster model;
  private final Curve curve;
  private final OriginReader reader;
  private final Candidates candidates;
  private final Mixture mixture;
  private final int runLength;

  /** The cluster's own network, and then the shared one unless it is the same. */
  private final List<Network.Reader> networks;

  private final double[] values = new double[METHODS];
  private @Nullable Origin origin;
  private @Nullable ErrorQuantiles errors;
  private int passed = 1;
  private long slot;

  /** For origins with at least {@code first} known points. */
  public CurveForecasts(DirectForecaster model, CurveSplitter.Split split, int first) {
    this.model = model;
    this.curve = split.curve();
    this.reader = new OriginReader(model.features(), curve, first);
    this.candidates = new Candidates(model.features());
    this.mixture = new Mixture(candidates.size());
    this.runLength = Network.runLength(model.encoding());
    Network own = model.networks().get(split.cluster());
    Network.Reader shared = model.shared().new Reader(runLength);
    this.networks = own == null ? List.of(shared) : List.of(own.new Reader(runLength), shared);
  }

  /** Moves the origin to where so many points are known, for forecasts from this time on. */
  public void moveTo(int known, long time) {
    if (origin != null && origin.known() == known && reader.curve().timeOf(origin.next()) == time) {
      return;
    }
    for (passed = Math.max(passed, known - runLength + 1); passed < known; passed++) {
      float[] input =
          origin != null
                  && origin.known() == passed
                  && origin.next() == reader.curve().slotOf(passed)
              ? origin.recent()
              : reader.recentAt(passed, curve.times()[passed]);
      networks.forEach(network -> network.pass(input));
    }
    Origin moved = reader.originAt(known, time);
    networks.forEach(network -> network.read(moved.recent()));
    origin = moved;
  }

  public Origin origin() {
    return Objects.requireNonNull(origin);
  }

  /** Turns to a time that is not before the origin's first. */
  public CurveForecasts at(long time) {
    slot = reader.curve().slotAt(time);
    candidates.fill(origin(), slot);
    Arrays.fill(values, Double.NaN);
    return this;
  }

  /** The steps from the last known point to that time. */
  public long lead() {
    return slot - origin().lastSlot();
  }

  /** See {@link Candidates#spread}. */
  public double spread() {
    return candidates.spread();
  }

  /** One method's forecast of that time; NaN if it makes none. */
  @SuppressWarnings("EnumOrdinal") // An EnumMap would box each value.
  public double of(Method method) {
    if (Double.isNaN(values[method.ordinal()])) {
      double value = model.encoding().clamp(unbounded(method), origin().last());
      values[method.ordinal()] = isConstant() && !Double.isNaN(value) ? origin().last() : value;
    }
    return values[method.ordinal()];
  }

  /** Such a curve has no unit of its own, so any correction would be of another curve's size. */
  private boolean isConstant() {
    return origin().scales().lowest() == origin().scales().highest()
        && model.encoding().inputs().projections().isEmpty();
  }

  private double unbounded(Method method) {
    return switch (method) {
      case PERSISTENCE -> origin().last();
      case SEASONAL_NAIVE -> candidates.seasonalNaive(origin(), slot);
      case SIMPLE_MEDIAN -> candidates.median();
      case ONLINE_BLEND ->
          slot == origin().next() && model.encoding().inputs().design() == Design.FULL
              ? origin().blend()
              : Double.NaN;
      case RIDGE -> corrected(Baselines.linear(model.baselines().ridge(), baselineRow()));
      case GRADIENT_BOOSTING -> corrected(model.baselines().boosting().valueOf(baselineRow()));
      case LSTM_SHARED -> networks.size() == 1 ? of(Method.LSTM) : ofNetwork(1);
      case LSTM -> ofNetwork(0);
      case BLEND -> blend(model.choice().lstmShareAt(lead()));
      case DEFAULT -> of(model.method());
    };
  }

  private double blend(double lstmShare) {
    return of(Method.LSTM) + (1 - lstmShare) * (of(Method.GRADIENT_BOOSTING) - of(Method.LSTM));
  }

  private float[] baselineRow() {
    return Baselines.rowOf(origin(), candidates);
  }

  private double corrected(double spreads) {
    return candidates.base() + spreads * candidates.spread();
  }

  private double ofNetwork(int number) {
    float[] outputs = networks.get(number).outputs(candidates.row());
    Options options = candidates.options();
    if (number == 0) {
      errors = Mixture.errors(outputs, options);
    }
    return mixture.value(outputs, options);
  }

  /** What the cluster's network expects of the error at that time, before calibration. */
  public ErrorQuantiles errors() {
    of(Method.LSTM);
    return Objects.requireNonNull(errors);
  }

  /** The default's forecast of that time, with an interval for this share of the true values. */
  public Forecast forecast(double level) {
    double value = of(Method.DEFAULT);
    double score = model.intervals().scoreFor(lead(), level);
    // Past what it was trained on, the error is taken to grow as a random walk's.
    double growth = Math.sqrt(Math.max(1, (double) lead() / model.features().longestLead()));
    Origin.Scales scales = origin().scales();
    double least = Intervals.leastWidth(scales, lead(), level);
    double margin = Intervals.marginOf(origin(), lead());
    double below =
        Math.min(-growth * errors().at(-score), Math.max(0, value - scales.lowest()) + margin);
    double above =
        Math.min(growth * errors().at(score), Math.max(0, scales.highest() - value) + margin);
    return new Forecast(
        reader.curve().timeOf(slot),
        (int) (slot - origin().next() + 1),
        value,
        model.encoding().clamp(value - Math.max(least, below), value),
        model.encoding().clamp(value + Math.max(least, above), value),
        of(Method.LSTM));
  }
}
