package myrmex.learning.forecast.features;

import myrmex.core.Curve;

/**
 * Reads a curve forwards, and describes the origins that it is asked for from the points before
 * them alone. Stored models depend on the meaning and the order of the features.
 */
public final class OriginReader {
  /** The costly features need only so many points before the first origin. */
  public static final int WARM_UP = 256;

  static final int CONTEXT = 36;

  // Places in the levels.
  static final int SIX_STEPS = 1;
  static final int FORTY_EIGHT_STEPS = 3;

  static final int LEVELS = 7;

  private static final int[] RECENT_POINTS = {3, 6, 12, 48};
  private static final int NEAREST = 5;
  private static final int SHIFT_POINTS = 5;

  private static final int DOUBLINGS = 9;

  /** In mean changes of the curve. */
  private static final double LARGEST_UNIT = 16;

  private static final double SMALLEST_UNIT = 1e-100;

  /** So many made-up changes of the unit's size steady the scale of a young curve. */
  private static final int PRIOR_CHANGES = 24;

  private final Features features;
  private final Cycles cycles;
  private final SlottedCurve curve;
  private final double[] values;
  private final History history;
  private final Seasons seasons;
  private final Sample sample = new Sample();
  private final LagDistances slow = new LagDistances(1.0 / 192);
  private final LagDistances fast = new LagDistances(1.0 / 12);
  private final Changes overStep = new Changes(1);
  private final Changes overDay;
  private final Changes overWeek;
  private final int start;
  private int known;
  private int lastJump;
  private double lowest = Double.POSITIVE_INFINITY;
  private double highest = Double.NEGATIVE_INFINITY;

  /** For origins with at least {@code first} known points. */
  public OriginReader(Features features, Curve curve, int first) {
    this.features = features;
    this.cycles = features.cycles();
    this.curve = new SlottedCurve(curve);
    this.values = curve.values()[0];
    this.start = Math.max(0, first - WARM_UP);
    this.history = features.encoding().start(curve, start);
    this.seasons = new Seasons(features.reach());
    this.overDay = new Changes(cycles.day());
    this.overWeek = new Changes(cycles.week());
  }

  public SlottedCurve curve() {
    return curve;
  }

  /**
   * The LSTM's input where so many points are known, for a first forecast at this time. No call
   * asks for fewer points than the one before.
   */
  public float[] recentAt(int points, long time) {
    for (; known < points; known++) {
      observe(known);
    }
    float[] recent = new float[features.encoding().width()];
    history.writeFeatures(time, recent);
    if (features.seesUnderADay()) {
      history.hideTimeOfDay(recent);
    }
    return recent;
  }

  private void observe(int point) {
    long slot = curve.slotOf(point);
    double value = values[point];
    lowest = Math.min(lowest, value);
    highest = Math.max(highest, value);
    overStep.observe(curve, slot, value);
    overDay.observe(curve, slot, value);
    overWeek.observe(curve, slot, value);
    if (point > 0 && Math.abs(value - values[point - 1]) > 4 * overStep.recent()) {
      lastJump = point;
    }
    if (point > start - 2 * LagDistances.LONGEST) {
      long gap = point == 0 ? 0 : slot - curve.slotOf(point - 1) - 1;
      for (long missing = 0; missing < Math.min(gap, LagDistances.LONGEST); missing++) {
        slow.observe(values[point - 1]);
        fast.observe(values[point - 1]);
      }
      slow.observe(value);
      fast.observe(value);
    }
    if (point > start) {
      history.skipTo(point);
    }
  }

  /** As {@link #recentAt}, with all else that a forecast needs. */
  public Origin originAt(int points, long time) {
    float[] recent = recentAt(points, time);
    double unit = unit();
    float[] context = new float[CONTEXT];
    FeatureWriter out = new FeatureWriter(context);
    int[] periods = slow.nearest(NEAREST, features.reach());
    int[] analogues = fast.nearest(NEAREST, features.reach());
    double[] levels = levels(out, unit);
    double[] shifts = shifts(out, unit);
    int hour = cycles.hour();
    for (int lag : new int[] {1, 2, 3, 4, 6, hour, hour + 1, 2 * hour, 4 * hour, periods[0]}) {
      out.addRatio(slow.at(lag) / unit);
    }
    for (int lag : new int[] {1, hour, analogues[0]}) {
      out.addRatio(fast.at(lag) / unit);
    }
    out.addRatio(cycles.day() <= features.reach() ? overDay.mean() / unit : Double.NaN);
    out.addRatio(cycles.day() <= features.reach() ? overDay.recent() / unit : Double.NaN);
    out.addRatio(cycles.week() <= features.reach() ? overWeek.recent() / unit : Double.NaN);
    out.addRatio(overStep.mean() / unit);
    out.addSize(4 * overStep.jumpShare());
    out.addSize(Math.min(features.reach(), known - lastJump) / 16.0);
    out.addRatio(periods[0] / 32.0);
    out.addRatio(history.errorScale() / unit);
    out.addRatio(Math.abs(history.last()) / unit / 8);
    return new Origin(
        curve,
        known,
        recent,
        context,
        levels,
        shifts,
        periods,
        analogues,
        curve.slotAt(time),
        features.encoding().valueAfter(history, 0),
        distances(unit),
        scales(unit));
  }

  /** The history's scale has a floor from all curves, which must not drown a far smaller one. */
  private double unit() {
    double own = LARGEST_UNIT * Math.max(overStep.mean(), overStep.recent());
    return features.encoding().inputs().design() == Design.FULL && own > SMALLEST_UNIT
        ? Math.min(history.scale(), own)
        : history.scale();
  }

  /** Where a lag is too long to be measured, they grow as a random walk's. */
  private double[] distances(double unit) {
    double[] distances = new double[DOUBLINGS];
    distances[0] = unit;
    for (int i = 1; i < distances.length; i++) {
      double measured = slow.at(1 << i);
      distances[i] =
          Double.isNaN(measured)
              ? Math.sqrt(2) * distances[i - 1]
              : Math.max(measured, distances[i - 1]);
    }
    return distances;
  }

  private Origin.Scales scales(double unit) {
    Changes seasonal = overDay.count() > 0 ? overDay : overStep;
    double share = (double) seasonal.count() / (seasonal.count() + PRIOR_CHANGES);
    double steady = share == 0 ? unit : share * seasonal.mean() + (1 - share) * unit;
    boolean daily = cycles.day() > 0 && !features.seesUnderADay();
    return new Origin.Scales(
        unit,
        (daily ? overDay : seasonal).mean(),
        steady + unit / 16,
        overStep.mean(),
        overStep.jumpShare(),
        lowest,
        highest);
  }

  /** Medians of the last few points, of a day and of a week, and a mean. Writes their ranges. */
  private double[] levels(FeatureWriter out, double unit) {
    double[] levels = new double[LEVELS];
    int level = 0;
    int back = 0;
    sample.clear();
    for (int points : RECENT_POINTS) {
      for (; back < Math.min(known, points); back++) {
        sample.add(values[known - 1 - back]);
      }
      levels[level++] = sample.median();
    }
    double last = values[known - 1];
    for (int points : new int[] {Math.max(96, cycles.day()), Math.max(192, cycles.week())}) {
      int span = Math.min(Math.min(known, points), features.reach());
      int count = Math.min(span, 31);
      sample.clear();
      for (int i = 0; i < count; i++) {
        // Uneven distances, or a cycle could be met at one phase only.
        sample.add(values[known - 1 - (int) (span * (i * 0.6180339887 % 1))]);
      }
      levels[level++] = sample.median();
      out.addSize((sample.quantile(0.1) - last) / unit);
      out.addSize((sample.quantile(0.9) - last) / unit);
    }
    double mean = values[Math.max(0, known - 24)];
    for (int point = Math.max(0, known - 24); point < known; point++) {
      mean += 0.25 * (values[point] - mean);
    }
    levels[level] = mean;
    return levels;
  }

  /** Writes each shift, and the profile's error on the same points. */
  private double[] shifts(FeatureWriter out, double unit) {
    double[] shifts = new double[Profile.ALL.length];
    int count = Math.min(known, SHIFT_POINTS);
    for (int profile = 0; profile < shifts.length; profile++) {
      double error = 0;
      sample.clear();
      for (int point = known - count; point < known; point++) {
        long slot = curve.slotOf(point);
        double above =
            values[point]
                - Profile.ALL[profile].sample(seasons, cycles, curve, slot, slot - 1).median();
        sample.add(above);
        error += Math.abs(above) / count;
      }
      shifts[profile] = sample.median();
      out.addSize(2 * shifts[profile] / unit);
      out.addRatio(error / unit);
    }
    return shifts;
  }
}
