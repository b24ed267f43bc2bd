package myrmex.learning.forecast.features;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.jspecify.annotations.Nullable;

/** The features of {@link Design#FULL}. Stored networks depend on their meaning and order. */
final class FullHistory implements History {
  private static final int[] LAGS =
      IntStream.concat(IntStream.rangeClosed(1, 14), IntStream.of(17, 23, 24, 35, 36)).toArray();
  private static final int[] OTHER_LAGS = {1, 2, 3, 4, 5, 6, 12};
  private static final int CONTEXT = 4;
  private static final int CLOCK = 6;
  private static final int BITS_PER_LABEL = 12;
  private static final int LEVEL_POINTS = 13;
  private static final int LONGEST_AGE = 256;
  private static final long HOUR = 3600;

  private final Encoding encoding;
  private final Curve curve;
  private final MetricHistory[] metrics;
  private final OnlineEnsemble ensemble;
  private final long[] labelCodes;
  private OnlineEnsemble.@Nullable Prediction prediction;

  FullHistory(Encoding encoding, Curve curve, int point) {
    this.encoding = encoding;
    this.curve = curve;
    this.ensemble =
        new OnlineEnsemble(
            encoding.stepSeconds(), (encoding.levels().length - 1) * OTHER_LAGS.length);
    this.metrics = new MetricHistory[encoding.levels().length];
    Arrays.setAll(
        metrics,
        metric ->
            new MetricHistory(
                valueOr(metric, point, 0),
                slotOf(curve.times()[point]),
                encoding.changes()[metric]));
    this.labelCodes =
        encoding.inputs().labels().stream()
            .mapToLong(label -> codeOf(curve.labels().get(label)))
            .toArray();
  }

  private FullHistory(FullHistory other) {
    encoding = other.encoding;
    curve = other.curve;
    ensemble = other.ensemble;
    labelCodes = other.labelCodes;
    metrics = Arrays.stream(other.metrics).map(MetricHistory::copy).toArray(MetricHistory[]::new);
  }

  static int width(Inputs inputs) {
    return LAGS.length
        + CONTEXT
        + OnlineEnsemble.WIDTH
        + (inputs.metrics().size() - 1) * (OTHER_LAGS.length + 1)
        + (inputs.clock() ? CLOCK : 0)
        + inputs.labels().size() * BITS_PER_LABEL;
  }

  /** Feature hashing, so that no list of labels has to be stored; 0 without a label. */
  private static long codeOf(@Nullable String label) {
    return label == null ? 0 : new SplittableRandom(label.hashCode()).nextLong();
  }

  private long slotOf(long time) {
    return Math.floorDiv(time, encoding.stepSeconds());
  }

  private double valueOr(int metric, int point, double missing) {
    double value = curve.values()[metric][point];
    return Double.isNaN(value) ? missing : value;
  }

  @Override
  public double last() {
    return metrics[0].last();
  }

  @Override
  public double baseForecast() {
    return last() + Objects.requireNonNull(prediction).blend() * scale();
  }

  @Override
  public double scale() {
    return metrics[0].scale();
  }

  @Override
  public double level() {
    return metrics[0].window().median(LEVEL_POINTS);
  }

  @Override
  public double errorScale() {
    return ensemble.recentError() + scale() / 2;
  }

  @Override
  public void writeFeatures(long time, float[] row) {
    FeatureWriter out = new FeatureWriter(row);
    MetricHistory own = metrics[0];
    double[] covariates = covariates();
    prediction = ensemble.predict(own.window(), slotOf(time), scale(), covariates);
    ensemble.writeFeatures(prediction, own.window(), out);
    for (int lag : LAGS) {
      out.add(own.lag(lag));
    }
    out.addLog((double) (slotOf(time) - own.window().slots()[0]));
    out.addLog(Math.min(1, (own.changes() + 1.0) / LONGEST_AGE));
    out.addLog(0.1 + Math.abs(last()) / scale() / 10);
    out.addLog(scale() / encoding.changes()[0]);
    Arrays.stream(covariates).forEach(out::add);
    for (int metric = 1; metric < metrics.length; metric++) {
      out.addLog(0.1 + Math.abs(metrics[metric].last()) / encoding.levels()[metric]);
    }
    if (encoding.inputs().clock()) {
      out.addPhase(time, HOUR / 2);
      out.addPhase(time, HOUR);
      out.addPhase(time, 24 * HOUR);
    }
    for (long code : labelCodes) {
      for (int bit = 0; bit < BITS_PER_LABEL; bit++) {
        out.add(code == 0 ? 0 : (code >> bit & 1) - 0.5);
      }
    }
  }

  @Override
  public void hideTimeOfDay(float[] row) {
    row[OnlineEnsemble.WIDTH + LAGS.length + 1] = 0;
    if (encoding.inputs().clock()) {
      int end = row.length - labelCodes.length * BITS_PER_LABEL;
      Arrays.fill(row, end - 2, end, 0);
    }
  }

  private double[] covariates() {
    double[] covariates = new double[(metrics.length - 1) * OTHER_LAGS.length];
    Arrays.setAll(
        covariates, i -> metrics[1 + i / OTHER_LAGS.length].lag(OTHER_LAGS[i % OTHER_LAGS.length]));
    return covariates;
  }

  @Override
  public void skipTo(int point) {
    prediction =
        ensemble.predict(metrics[0].window(), slotOf(curve.times()[point]), scale(), covariates());
    observe(point);
  }

  @Override
  public void observe(int point) {
    OnlineEnsemble.Prediction given = Objects.requireNonNull(prediction);
    ensemble.learn(given, metrics[0].window(), curve.value(point));
    for (int metric = 0; metric < metrics.length; metric++) {
      metrics[metric].observe(valueOr(metric, point, metrics[metric].last()), given.slot());
    }
  }

  @Override
  public void feedBack(double value) {
    for (int metric = 0; metric < metrics.length; metric++) {
      metrics[metric]
          .window()
          .push(
              metric == 0 ? value : metrics[metric].last(),
              Objects.requireNonNull(prediction).slot());
    }
  }

  @Override
  public History copy() {
    return new FullHistory(this);
  }
}
