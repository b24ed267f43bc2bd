package myrmex.grid.resources;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Changes as a trace recorded them. Each resource follows one track of loads and one of machines,
 * where there are any, and has the product of their shares of its full speed. After its last step a
 * track stays as it is.
 *
 * @param loads tracks of the share of a machine that other work leaves free
 * @param machines tracks of a machine's capacity as a share of its largest, or 0 while it is out
 */
public record TracedChanges(List<List<Step>> loads, List<List<Step>> machines, Scenario scenario)
    implements ChangeModel {
  public static final Setting TRACE_SPEED = Setting.number("trace_speed", 0.001, 1e6);

  /**
   * For each curve, the track max(lowest, 1 − load / full), with its times counted from its first
   * point. Full load is 100 for percentages, and otherwise the largest value of any curve.
   */
  public static List<List<Step>> loadTracks(
      List<Curve> curves, boolean percentages, double lowest) {
    double full =
        percentages
            ? 100
            : curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.values()[0]))
                .reduce(Double.MIN_NORMAL, Math::max);
    return curves.stream().map(curve -> leftFreeBy(curve, full, lowest)).toList();
  }

  private static List<Step> leftFreeBy(Curve curve, double full, double lowest) {
    return IntStream.range(0, curve.size())
        .mapToObj(
            point ->
                new Step(
                    (double) curve.times()[point] - curve.times()[0],
                    Math.max(lowest, Math.min(1, 1 - curve.value(point) / full))))
        .toList();
  }

  /** Tracks count their seconds from 0. The run starts in the second quarter of the longest. */
  @Override
  public List<Resource> applyTo(List<Resource> steady, double runSeconds, long seed) {
    RandomStream random = new RandomStream(seed, "trace", 0);
    double moment = random.uniform(0.25, 0.5);
    List<NavigableMap<Double, Double>> free = choose(loads, steady.size(), moment, random);
    List<NavigableMap<Double, Double>> capacity = choose(machines, steady.size(), moment, random);
    return IntStream.range(0, steady.size())
        .mapToObj(
            number ->
                steady
                    .get(number)
                    .with(
                        product(
                            steady.get(number).firstSpeed(),
                            free.get(number),
                            capacity.get(number))))
        .toList();
  }

  /** No track is used twice while another is unused. */
  private List<NavigableMap<Double, Double>> choose(
      List<List<Step>> tracks, int count, double moment, RandomStream random) {
    double start =
        moment
            * tracks.stream()
                .mapToDouble(track -> track.get(track.size() - 1).time())
                .max()
                .orElse(0);
    int[] shuffled = random.permutation(tracks.size());
    List<NavigableMap<Double, Double>> chosen = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      NavigableMap<Double, Double> shares =
          new TreeMap<>(Map.of(Double.NEGATIVE_INFINITY, tracks.isEmpty() ? 1.0 : 0.0));
      if (!tracks.isEmpty()) {
        tracks
            .get(shuffled[number % shuffled.length])
            .forEach(
                step ->
                    shares.put((step.time() - start) / scenario.number(TRACE_SPEED), step.speed()));
      }
      chosen.add(shares);
    }
    return chosen;
  }

  private static List<Step> product(
      double full, NavigableMap<Double, Double> one, NavigableMap<Double, Double> other) {
    Set<Double> times = new TreeSet<>(one.keySet());
    times.addAll(other.keySet());
    List<Step> steps = new ArrayList<>();
    double last = 0;
    for (double time : times) {
      double speed = full * shareAt(one, time) * shareAt(other, time);
      if (speed != last) {
        steps.add(new Step(time, speed));
        last = speed;
      }
    }
    return steps;
  }

  private static double shareAt(NavigableMap<Double, Double> shares, double time) {
    return Objects.requireNonNull(shares.floorEntry(time)).getValue();
  }
}
