package myrmex.learning.forecast;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.jspecify.annotations.Nullable;

/** The inputs of {@link Design#FULL}. Stored networks depend on their meaning and order. */
final class FullHistory implements History {
  private static final int[] LAGS =
      IntStream.concat(IntStream.rangeClosed(1, 14), IntStream.of(17, 23, 24, 35, 36)).toArray();
  private static final int[] OTHER_LAGS = {1, 2, 3, 4, 5, 6, 12};
  private static final int CONTEXT = 4;
  private static final int CLOCK = 6;
  private static final int BITS_PER_LABEL = 12;
  private static final int LEVEL_POINTS = 13;
  private static final int OLD_AGE = 256;
  private static final long HOUR = 3600;

  private final Encoding encoding;
  private final Curve curve;
  private final Track[] tracks;
  private final Experts experts;
  private final long[] labelCodes;
  private Experts.@Nullable Opinion opinion;

  FullHistory(Encoding encoding, Curve curve, int point) {
    this.encoding = encoding;
    this.curve = curve;
    this.experts =
        new Experts(encoding.stepSeconds(), (encoding.levels().length - 1) * OTHER_LAGS.length);
    this.tracks = new Track[encoding.levels().length];
    Arrays.setAll(
        tracks,
        metric ->
            new Track(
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
    experts = other.experts;
    labelCodes = other.labelCodes;
    tracks = Arrays.stream(other.tracks).map(Track::copy).toArray(Track[]::new);
  }

  static int width(Inputs inputs) {
    return LAGS.length
        + CONTEXT
        + Experts.WIDTH
        + (inputs.metrics().size() - 1) * (OTHER_LAGS.length + 1)
        + (inputs.clock() ? CLOCK : 0)
        + inputs.labels().size() * BITS_PER_LABEL;
  }

  /**
   * Random bits that the label decides, so that no list of labels has to be kept; 0 without one.
   */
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
    return tracks[0].last();
  }

  @Override
  public double anchor() {
    return last() + Objects.requireNonNull(opinion).blend() * scale();
  }

  @Override
  public double scale() {
    return tracks[0].scale();
  }

  @Override
  public double level() {
    return tracks[0].window().median(LEVEL_POINTS);
  }

  @Override
  public double spread() {
    return experts.recentError() + scale() / 2;
  }

  @Override
  public void describe(long time, float[] row) {
    Description out = new Description(row);
    Track own = tracks[0];
    double[] hints = new double[(tracks.length - 1) * OTHER_LAGS.length];
    Arrays.setAll(
        hints, i -> tracks[1 + i / OTHER_LAGS.length].lag(OTHER_LAGS[i % OTHER_LAGS.length]));
    opinion = experts.consult(own.window(), slotOf(time), scale(), hints);
    experts.describe(opinion, own.window(), out);
    for (int lag : LAGS) {
      out.add(own.lag(lag));
    }
    out.addLog((double) (slotOf(time) - own.window().slots()[0]));
    out.addLog(Math.min(1, (own.changes() + 1.0) / OLD_AGE));
    out.addLog(0.1 + Math.abs(last()) / scale() / 10);
    out.addLog(scale() / encoding.changes()[0]);
    Arrays.stream(hints).forEach(out::add);
    for (int metric = 1; metric < tracks.length; metric++) {
      out.addLog(0.1 + Math.abs(tracks[metric].last()) / encoding.levels()[metric]);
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
  public void observe(int point) {
    Experts.Opinion given = Objects.requireNonNull(opinion);
    experts.learn(given, tracks[0].window(), curve.value(point));
    for (int metric = 0; metric < tracks.length; metric++) {
      tracks[metric].observe(valueOr(metric, point, tracks[metric].last()), given.slot());
    }
  }

  @Override
  public void assume(double value) {
    for (int metric = 0; metric < tracks.length; metric++) {
      tracks[metric]
          .window()
          .push(
              metric == 0 ? value : tracks[metric].last(), Objects.requireNonNull(opinion).slot());
    }
  }

  @Override
  public History branch() {
    return new FullHistory(this);
  }
}
