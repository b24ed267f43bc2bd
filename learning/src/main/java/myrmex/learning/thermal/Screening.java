package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.thermal.ThermalFit.StuckSensor;

/** Finds the readings that cannot be trusted, and counts them. */
final class Screening {
  /**
   * A sensor is stuck if it stays the same for this many points while the load swings, or for a
   * day.
   */
  private static final int STUCK_POINTS = 12;

  private static final double SWING_PCT = 50;

  /** Of its highest power, by which a server swings while its load is stuck. */
  private static final double SWING_SHARE = 0.25;

  private static final long STUCK_SECONDS = 86_400;

  /** By which the room swings while an inlet is stuck. In a steady room none is. */
  private static final double ROOM_SWING_C = 2;

  private final long lastKnownTime;
  private final RoomAir air;
  private final List<StuckSensor> stuck = new ArrayList<>();
  private final Map<String, Long> counts = new LinkedHashMap<>();

  /** Nothing after this time decides about a reading before it. */
  Screening(long lastKnownTime, RoomAir air) {
    this.air = air;
    this.lastKnownTime = lastKnownTime;
    Stream.of("gaps", "blank", "impossible", "stuck").forEach(fault -> counts.put(fault, 0L));
  }

  /** Gaps are counted in steps of one server, and the others in readings of one sensor. */
  Map<String, Long> counts() {
    return counts;
  }

  /** By server. */
  List<StuckSensor> stuck() {
    return stuck.stream().sorted(Comparator.comparing(StuckSensor::server)).toList();
  }

  /** Each sensor's readings, with NaN for those that are left out. */
  Map<Sensor, double[]> screen(Curve curve) {
    count("gaps", curve.span() - curve.size());
    Map<Sensor, double[]> kept = new EnumMap<>(Sensor.class);
    for (Sensor sensor : Sensor.values()) {
      double[] readings = sensor.readings(curve).clone();
      for (int point = 0; point < readings.length; point++) {
        if (!sensor.isPossible(readings[point])) {
          count(Double.isNaN(readings[point]) ? "blank" : "impossible", 1);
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
    // A full load hides work that differs, and an idle server's power is steady.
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
                && air.swing(curve.times()[from], curve.times()[to - 1]) >= ROOM_SWING_C);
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
          && (times[points[to]] > lastKnownTime) == (times[first] > lastKnownTime)) {
        to++;
      }
      int end = points[to - 1] + 1;
      // A sensor that is stuck at the last known time stays so until it moves.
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
      count("stuck", dropped);
      stuck.add(new StuckSensor(curve.name(), sensor.toString(), dropped));
    }
  }

  private static boolean lastsADay(Curve curve, int from, int to) {
    return curve.times()[to - 1] - curve.times()[from] >= STUCK_SECONDS;
  }

  private static DoubleSummaryStatistics range(double[] readings, int from, int to) {
    return Arrays.stream(readings, from, to).filter(Double::isFinite).summaryStatistics();
  }

  /** Not a number, without any reading. */
  private static double swing(double[] readings, int from, int to) {
    DoubleSummaryStatistics range = range(readings, from, to);
    return range.getCount() == 0 ? Double.NaN : range.getMax() - range.getMin();
  }

  private void count(String fault, long more) {
    counts.merge(fault, more, Long::sum);
  }
}
