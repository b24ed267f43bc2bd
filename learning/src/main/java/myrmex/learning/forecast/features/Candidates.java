package myrmex.learning.forecast.features;

import java.util.Arrays;
import java.util.List;

/**
 * Simple forecasts of one slot from one origin, and the features from which a model weighs them. It
 * is filled again for each slot. Stored models depend on the meaning and the order of both.
 */
public final class Candidates {
  private static final int OWN = 3 + OriginReader.LEVELS + 2 * Profile.ALL.length + 10;
  private static final int RANGES = 8;
  private static final int LEAD = 4;
  private static final int CLOCK = 12;
  private static final int PEERS = 5;

  /** The phase of the week is an input once the model looks back so many weeks. */
  private static final int WEEKS_FOR_CLOCK = 4;

  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;

  private final Features features;
  private final Inputs inputs;
  private final Cycles cycles;
  private final Seasons seasons;
  private final Sample sample = new Sample();
  private final double[] values;
  private final double[] ranges = new double[RANGES];
  private final float[] row;
  private final int peersMetric;
  private double median;
  private double spread;
  private double unit;
  private double errorUnit;
  private long lead;
  private int count;

  public Candidates(Features features) {
    this.features = features;
    this.inputs = features.encoding().inputs();
    this.peersMetric = inputs.columns().size();
    this.cycles = features.cycles();
    this.seasons = new Seasons(features.reach());
    this.values = new double[OWN + 2 * inputs.projections().size()];
    this.row =
        new float
            [inputs.design() == Design.CLASSIC
                ? LEAD
                : LEAD
                    + 2 * (values.length - 1)
                    + RANGES
                    + (inputs.clock() ? CLOCK : 0)
                    + (inputs.peers() ? PEERS : 0)
                    + OriginReader.CONTEXT];
  }

  /** How many forecasts there are. */
  public int size() {
    return values.length;
  }

  /** The forecast that the others are measured from. */
  public double base() {
    return values[0];
  }

  public Options options() {
    return new Options(values.clone(), unit, errorUnit, lead == 1);
  }

  public float[] row() {
    return row;
  }

  /** The median of five of the forecasts. */
  public double median() {
    return median;
  }

  /** How far the forecasts lie from the base on average. It is above 0. */
  public double spread() {
    return spread;
  }

  /** The last known value at the same time of day, within a week; else the last value. */
  public double seasonalNaive(Origin origin, long slot) {
    long last = origin.lastSlot();
    for (int days = 0; days < 7 && cycles.day() > 0; days++) {
      long earlier = last - Math.floorMod(last - slot, cycles.day()) - (long) days * cycles.day();
      double value = origin.curve().valueIn(0, earlier);
      if (!Double.isNaN(value)) {
        return value;
      }
    }
    return origin.last();
  }

  /** Fills it for a slot that is not before the origin's next. */
  public void fill(Origin origin, long slot) {
    lead = slot - origin.lastSlot();
    unit = origin.scales().unit();
    collect(origin, slot);
    double base = lead == 1 ? origin.blend() : middle();
    boolean classic = inputs.design() == Design.CLASSIC;
    errorUnit = classic ? unit * Math.sqrt((double) lead) : origin.distanceWithin(lead);
    if (classic) {
      base = origin.last();
      Arrays.fill(values, base);
    }
    values[0] = base;
    spread = classic ? unit : unit / 16;
    for (int i = 1; i < values.length; i++) {
      values[i] = Double.isNaN(values[i]) ? base : values[i];
      spread += Math.abs(values[i] - base) / values.length;
    }
    FeatureWriter out = new FeatureWriter(row);
    out.addRatio((double) Math.min(lead, features.longestLead()) / 8);
    out.addSize(2.0 / (double) lead);
    out.addSize(lead == 1 ? 1 : 0);
    out.addRatio(spread / unit);
    if (classic) {
      return;
    }
    for (int i = 1; i < values.length; i++) {
      out.addSize(4 * (values[i] - base) / unit);
      out.addSize((values[i] - base) / spread);
    }
    for (double bound : ranges) {
      out.addSize((bound - base) / spread);
    }
    if (inputs.clock()) {
      writeClock(origin.curve().timeOf(slot), out);
    }
    if (inputs.peers()) {
      writePeers(origin, slot, out);
    }
    out.addAll(origin.context());
  }

  /** The median of all forecasts but the projections. */
  private double middle() {
    sample.clear();
    for (int i = 1; i < OWN; i++) {
      sample.add(values[i]);
    }
    return sample.median();
  }

  private void collect(Origin origin, long slot) {
    SlottedCurve curve = origin.curve();
    long last = origin.lastSlot();
    double[] levels = origin.levels();
    count = 1;
    add(origin.last());
    add(origin.blend());
    for (double level : levels) {
      add(level);
    }
    sample.clear().add(levels[OriginReader.SIX_STEPS]).add(levels[OriginReader.FORTY_EIGHT_STEPS]);
    int range = 0;
    for (int place = 0; place < Profile.ALL.length; place++) {
      Profile profile = Profile.ALL[place];
      Sample past = profile.sample(seasons, cycles, curve, slot, last);
      double shifted = past.median() + origin.shifts()[place];
      add(past.median());
      add(features.encoding().clamp(shifted, origin.last()));
      if (profile == Profile.HOURS || profile == Profile.DAYS) {
        sample.add(past.median()).add(profile == Profile.DAYS ? shifted : Double.NaN);
        ranges[range++] = past.quantile(0.2);
        ranges[range++] = past.quantile(0.8);
      }
    }
    median = features.encoding().clamp(sample.median(), origin.last());
    add(seasons.at(curve, 0, slot, last, 4, 7).median());
    add(seasons.at(curve, 0, slot, last, cycles.hour(), 3).median());
    add(seasons.at(curve, 0, slot, last, 2 * cycles.hour(), 7).median());
    add(seasons.at(curve, 0, slot, last, cycles.day(), 1).median());
    add(seasons.at(curve, 0, slot, last, cycles.day(), 3).median());
    add(seasons.at(curve, 0, slot, last, cycles.week(), 1).median());
    add(seasons.at(curve, 0, slot, last, cycles.week(), 3).median());
    add(seasons.at(curve, 0, slot, last, origin.periods()[0], 5).median());
    add(seasons.across(curve, slot, last, origin.analogues()).median());
    Sample repeats = seasons.across(curve, slot, last, origin.periods());
    add(repeats.median());
    ranges[range++] = repeats.quantile(0.25);
    ranges[range++] = repeats.quantile(0.75);
    ranges[range++] = seasons.at(curve, 0, slot - 1, last, cycles.day(), 3).median();
    ranges[range] = seasons.at(curve, 0, slot + 1, last, cycles.day(), 3).median();
    addProjections(origin, lead * features.encoding().stepSeconds());
  }

  /** Each as it is, and no lower than the simple median, since it lacks all that is yet to come. */
  private void addProjections(Origin origin, long leadSeconds) {
    double[][] metrics = origin.curve().curve().values();
    int first = inputs.metrics().size();
    int point = origin.known() - 1;
    for (Projection projection : inputs.projections()) {
      List<Long> leads = projection.leadsS();
      int after = 1;
      while (after < leads.size() - 1 && leads.get(after) < leadSeconds) {
        after++;
      }
      double from = metrics[first + after - 1][point];
      double share =
          (double) (leadSeconds - leads.get(after - 1)) / (leads.get(after) - leads.get(after - 1));
      double value = from + Math.min(1, share) * (metrics[first + after][point] - from);
      add(value);
      add(Math.max(value, median));
      first += leads.size();
    }
  }

  private void add(double value) {
    values[count++] = value;
  }

  private void writeClock(long time, FeatureWriter out) {
    long seen = features.reach() * features.encoding().stepSeconds();
    out.addWave(time, HOUR / 2, true);
    out.addWave(time, HOUR, true);
    out.addWave(time, DAY, seen >= DAY);
    out.addWave(time, DAY / 2, seen >= DAY);
    out.addWave(time, 7 * DAY, seen >= WEEKS_FOR_CLOCK * 7 * DAY);
    out.addWave(time, 7 * DAY / 2, seen >= WEEKS_FOR_CLOCK * 7 * DAY);
  }

  private void writePeers(Origin origin, long slot, FeatureWriter out) {
    SlottedCurve curve = origin.curve();
    long last = origin.lastSlot();
    out.addSize(2 * curve.valueIn(peersMetric, last));
    out.addSize(2 * seasons.at(curve, peersMetric, last, last, 1, 5).median());
    out.addSize(2 * seasons.at(curve, peersMetric, slot, last, cycles.hour(), 5).median());
    out.addSize(2 * seasons.at(curve, peersMetric, slot, last, cycles.day(), 3).median());
    out.addSize(2 * seasons.at(curve, peersMetric, slot, last, cycles.week(), 1).median());
  }
}
