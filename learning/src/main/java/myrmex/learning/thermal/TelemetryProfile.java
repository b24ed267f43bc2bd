package myrmex.learning.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.core.Curve;

/** A first pass over telemetry: its servers, its time span, and each rack's load over time. */
final class TelemetryProfile {
  record ServerId(String rack, String name) {}

  private record RackTime(String rack, long time) {}

  private final Map<ServerId, Integer> numbers =
      new TreeMap<>(Comparator.comparing(ServerId::rack).thenComparing(ServerId::name));
  private final Map<RackTime, double[]> rackSums = new HashMap<>();
  private final AmbientTrend ambient = new AmbientTrend();
  private final List<Double> mostCores = new ArrayList<>();
  private final LongSummaryStatistics times = new LongSummaryStatistics();

  TelemetryProfile(Telemetry telemetry) throws IOException {
    List<UnitCheck> units = Stream.of(Sensor.values()).map(UnitCheck::new).toList();
    telemetry.scan(
        curve -> {
          add(curve);
          units.forEach(unit -> unit.add(curve));
        });
    units.forEach(UnitCheck::requireRightUnit);
    int number = 0;
    for (Map.Entry<ServerId, Integer> id : numbers.entrySet()) {
      id.setValue(number++);
    }
  }

  private static ServerId idOf(Curve curve) {
    return new ServerId(curve.labels().getOrDefault("rack", ""), curve.name());
  }

  private void add(Curve curve) {
    ServerId id = idOf(curve);
    numbers.put(id, 0);
    ambient.add(curve);
    if (curve.values().length > Sensor.values().length) {
      Arrays.stream(curve.values()[Sensor.values().length])
          .filter(cores -> cores >= 1)
          .max()
          .ifPresent(mostCores::add);
    }
    double[] load = Sensor.CPU_PCT.readings(curve);
    for (int point = 0; point < curve.size(); point++) {
      if (Sensor.CPU_PCT.isPossible(load[point])) {
        times.accept(curve.times()[point]);
        double[] sum =
            rackSums.computeIfAbsent(
                new RackTime(id.rack(), curve.times()[point]), key -> new double[2]);
        sum[0] += load[point] / 100;
        sum[1]++;
      }
    }
  }

  SensorScreening newScreening() {
    return new SensorScreening(lastTrainingTime(), ambient);
  }

  /** In the order of their numbers. */
  List<ServerId> servers() {
    return List.copyOf(numbers.keySet());
  }

  /** That of the median server; 0 if unknown. */
  int coresPerServer() {
    return mostCores.stream()
        .sorted()
        .skip(mostCores.size() / 2)
        .findFirst()
        .map(cores -> (int) Math.ceil(cores))
        .orElse(0);
  }

  /** How many points have a load. */
  long points() {
    return times.getCount();
  }

  /** The time after which the last fifth of the span lies. */
  long lastTrainingTime() {
    return times.getMin() + (times.getMax() - times.getMin()) * 4 / 5;
  }

  /** The share of the points that lie up to that time. */
  double trainingShare() {
    return rackSums.entrySet().stream()
            .filter(sum -> sum.getKey().time() <= lastTrainingTime())
            .mapToDouble(sum -> sum.getValue()[1])
            .sum()
        / (double) points();
  }

  /**
   * The points that have a load and an inlet temperature. The moving averages continue across gaps.
   */
  List<Sample> samples(Curve curve, SensorScreening screening) {
    ServerId id = idOf(curve);
    int server = Objects.requireNonNull(numbers.get(id));
    Map<Sensor, double[]> kept = screening.screen(curve);
    double[] load = Objects.requireNonNull(kept.get(Sensor.CPU_PCT));
    double[] inlet = Objects.requireNonNull(kept.get(Sensor.INLET_TEMP_C));
    double[] power = Objects.requireNonNull(kept.get(Sensor.POWER_W));
    double[] temp = Objects.requireNonNull(kept.get(Sensor.CPU_TEMP_C));
    List<Sample> samples = new ArrayList<>();
    LoadFeatures loads = null;
    long before = 0;
    for (int point = 0; point < curve.size(); point++) {
      if (Double.isNaN(load[point])) {
        continue;
      }
      long time = curve.times()[point];
      double[] sum = Objects.requireNonNull(rackSums.get(new RackTime(id.rack(), time)));
      loads =
          loads == null
              ? LoadFeatures.steadyState(load[point] / 100, sum[0] / sum[1])
              : loads.next(
                  load[point] / 100,
                  sum[0] / sum[1],
                  LoadFeatures.Smoothing.over((double) (time - before)));
      before = time;
      if (!Double.isNaN(inlet[point])) {
        ThermalState raw =
            new ThermalState(
                Sensor.POWER_W.readings(curve)[point], Sensor.CPU_TEMP_C.readings(curve)[point]);
        samples.add(
            new Sample(
                server,
                time,
                loads,
                inlet[point],
                new ThermalState(power[point], temp[point]),
                raw));
      }
    }
    return samples;
  }
}
