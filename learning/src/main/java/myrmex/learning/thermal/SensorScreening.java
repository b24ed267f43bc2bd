package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.learning.thermal.ThermalFit.StuckSensor;

/** Finds the readings that cannot be trusted, and counts them. */
final class SensorScreening {
  /**
   * A sensor is stuck if it repeats one value for this many points, and either the load varies
   * meanwhile or a day passes.
   */
  private static final int STUCK_POINTS = 12;

  private static final double SWING_PCT = 50;

  /** A constant load is stuck if power varies by this share of its maximum meanwhile. */
  private static final double SWING_SHARE = 0.25;

  private static final long STUCK_SECONDS = 86_400;

  /** A constant inlet is stuck if the room's air varies by this much meanwhile. */
  private static final double ROOM_SWING_C = 2;

  private final long lastTrainingTime;
  private final AmbientTrend ambient;
  private final List<StuckSensor> stuck = new ArrayList<>();
  private long gaps;
  private long blank;
  private long impossible;

  /** So that no test data leaks into training, a run of equal readings is split at this time. */
  SensorScreening(long lastTrainingTime, AmbientTrend ambient) {
    this.ambient = ambient;
    this.lastTrainingTime = lastTrainingTime;
  }

  ThermalFit.LeftOut counts() {
    return new ThermalFit.LeftOut(
        gaps, blank, impossible, stuck.stream().mapToLong(StuckSensor::readings).sum());
  }

  /** By server. */
  List<StuckSensor> stuck() {
    return stuck.stream().sorted(Comparator.comparing(StuckSensor::server)).toList();
  }

  /** Each sensor's readings, with NaN for those that are left out. */
  Map<Sensor, double[]> screen(Curve curve) {
    gaps += curve.span() - curve.size();
    Map<Sensor, double[]> kept = new EnumMap<>(Sensor.class);
    for (Sensor sensor : Sensor.values()) {
      double[] readings = sensor.readings(curve).clone();
      for (int point = 0; point < readings.length; point++) {
        if (Double.isNaN(readings[point])) {
          blank++;
        } else if (!sensor.isPossible(readings[point])) {
          impossible++;
          readings[point] = Double.NaN;
        }
      }
      kept.put(sensor, readings);
    }
    double[] load = Objects.requireNonNull(kept.get(Sensor.CPU_PCT));
    Sensor.PREDICTED.forEach(
        sensor ->
            dropStuck(
                curve,
                sensor,
                kept,
                (from, to) -> lastsADay(curve, from, to) || swing(load, from, to) >= SWING_PCT));
    // At 100% the load is constant although the work, and so the power, may vary.
    double[] power = Objects.requireNonNull(kept.get(Sensor.POWER_W));
    dropStuck(
        curve,
        Sensor.CPU_PCT,
        kept,
        (from, to) ->
            load[from] < 100
                && lastsADay(curve, from, to)
                && swing(power, from, to) >= SWING_SHARE * range(power, from, to).getMax());
    dropStuck(
        curve,
        Sensor.INLET_TEMP_C,
        kept,
        (from, to) ->
            lastsADay(curve, from, to)
                && ambient.swing(curve.times()[from], curve.times()[to - 1]) >= ROOM_SWING_C);
    return kept;
  }

  private void dropStuck(
      Curve curve,
      Sensor sensor,
      Map<Sensor, double[]> kept,
      BiPredicate<Integer, Integer> shouldHaveMoved) {
    double[] readings = Objects.requireNonNull(kept.get(sensor));
    long[] times = curve.times();
    long dropped = 0;
    double stuckAt = Double.NaN;
    int[] points =
        IntStream.range(0, readings.length)
            .filter(point -> !Double.isNaN(readings[point]))
            .toArray();
    for (int from = 0, to; from < points.length; from = to) {
      int first = points[from];
      to = from + 1;
      while (to < points.length
          && readings[points[to]] == readings[first]
          && (times[points[to]] > lastTrainingTime) == (times[first] > lastTrainingTime)) {
        to++;
      }
      int end = points[to - 1] + 1;
      // A sensor that is stuck at the end of the training part stays so until its value changes.
      if (readings[first] == stuckAt
          || (to - from >= STUCK_POINTS && shouldHaveMoved.test(first, end))) {
        stuckAt = readings[first];
        dropped += to - from;
        Arrays.fill(readings, first, end, Double.NaN);
      } else {
        stuckAt = Double.NaN;
      }
    }
    if (dropped > 0) {

      stuck.add(new StuckSensor(curve.name(), sensor.toString(), dropped));
    }
  }

  private static boolean lastsADay(Curve curve, int from, int to) {
    return curve.times()[to - 1] - curve.times()[from] >= STUCK_SECONDS;
  }

  private static DoubleSummaryStatistics range(double[] readings, int from, int to) {
    return Arrays.stream(readings, from, to).filter(Double::isFinite).summaryStatistics();
  }

  /** Maximum minus minimum; NaN without any reading. */
  private static double swing(double[] readings, int from, int to) {
    DoubleSummaryStatistics range = range(readings, from, to);
    return range.getCount() == 0 ? Double.NaN : range.getMax() - range.getMin();
  }
}
