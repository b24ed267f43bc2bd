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
final class Survey {
  record Place(String rack, String name) {}

  private record RackTime(String rack, long time) {}

  private final Map<Place, Integer> numbers =
      new TreeMap<>(Comparator.comparing(Place::rack).thenComparing(Place::name));
  private final Map<RackTime, double[]> rackSums = new HashMap<>();
  private final RoomAir air = new RoomAir();
  private final List<Double> mostCores = new ArrayList<>();
  private final LongSummaryStatistics times = new LongSummaryStatistics();

  Survey(Telemetry telemetry) throws IOException {
    List<UnitCheck> units = Stream.of(Sensor.values()).map(UnitCheck::new).toList();
    telemetry.scan(
        curve -> {
          add(curve);
          units.forEach(unit -> unit.add(curve));
        });
    units.forEach(UnitCheck::requireRightUnit);
    int number = 0;
    for (Map.Entry<Place, Integer> place : numbers.entrySet()) {
      place.setValue(number++);
    }
  }

  private static Place placeOf(Curve curve) {
    return new Place(curve.labels().getOrDefault("rack", ""), curve.name());
  }

  private void add(Curve curve) {
    Place place = placeOf(curve);
    numbers.put(place, 0);
    air.add(curve);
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
                new RackTime(place.rack(), curve.times()[point]), key -> new double[2]);
        sum[0] += load[point] / 100;
        sum[1]++;
      }
    }
  }

  Screening newScreening() {
    return new Screening(lastKnownTime(), air);
  }

  /** In the order of their numbers. */
  List<Place> servers() {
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
  long lastKnownTime() {
    return times.getMin() + (times.getMax() - times.getMin()) * 4 / 5;
  }

  /** The share of the points that lie up to that time. */
  double knownShare() {
    return rackSums.entrySet().stream()
            .filter(sum -> sum.getKey().time() <= lastKnownTime())
            .mapToDouble(sum -> sum.getValue()[1])
            .sum()
        / (double) points();
  }

  /** The points that have a load and an inlet temperature. Inertia runs on through gaps. */
  List<Sample> samples(Curve curve, Screening screening) {
    Place place = placeOf(curve);
    int server = Objects.requireNonNull(numbers.get(place));
    Map<Sensor, double[]> kept = screening.screen(curve);
    double[] load = Objects.requireNonNull(kept.get(Sensor.CPU_PCT));
    double[] inlet = Objects.requireNonNull(kept.get(Sensor.INLET_TEMP_C));
    double[] power = Objects.requireNonNull(kept.get(Sensor.POWER_W));
    double[] temp = Objects.requireNonNull(kept.get(Sensor.CPU_TEMP_C));
    List<Sample> samples = new ArrayList<>();
    Loads loads = null;
    long before = 0;
    for (int point = 0; point < curve.size(); point++) {
      if (Double.isNaN(load[point])) {
        continue;
      }
      long time = curve.times()[point];
      double[] sum = Objects.requireNonNull(rackSums.get(new RackTime(place.rack(), time)));
      loads =
          loads == null
              ? Loads.settled(load[point] / 100, sum[0] / sum[1])
              : loads.next(
                  load[point] / 100, sum[0] / sum[1], Loads.Pace.over((double) (time - before)));
      before = time;
      if (!Double.isNaN(inlet[point])) {
        Heat raw =
            new Heat(
                Sensor.POWER_W.readings(curve)[point], Sensor.CPU_TEMP_C.readings(curve)[point]);
        samples.add(
            new Sample(
                server, time, loads, inlet[point], new Heat(power[point], temp[point]), raw));
      }
    }
    return samples;
  }
}
