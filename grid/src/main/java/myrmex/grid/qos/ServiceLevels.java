package myrmex.grid.qos;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * The share of its nominal service that each resource delivers at each step. Step 0 follows the
 * history.
 */
final class ServiceLevels {
  static final Setting RESOURCES = Setting.count("resources", 1, 500);
  static final Setting HISTORY = Setting.count("history_steps", 2, 1000);
  static final Setting GRADES = Setting.count("grades", 2, 1000);
  static final Setting LOWEST_MEAN = Setting.number("lowest_mean", 0, 1);
  static final Setting LARGEST_SWING = Setting.number("largest_swing", 0, 1);
  static final Setting PERSISTENCE = Setting.number("persistence", 0, 0.999);

  private final List<double[]> tracks;
  private final int history;
  private final int grades;
  private final Map<Integer, List<LevelStatistics>> observed = new HashMap<>();

  /** After its end, a track starts again. */
  ServiceLevels(List<double[]> tracks, int history, int grades) {
    this.tracks = tracks;
    this.history = history;
    this.grades = grades;
  }

  /** Each resource follows one of the recorded tracks, or without any a track of the model. */
  static ServiceLevels of(Scenario scenario, List<List<Step>> recorded, int steps, long seed) {
    RandomStream random = new RandomStream(seed, "levels", 0);
    int[] chosen = random.permutation(recorded.size());
    return new ServiceLevels(
        IntStream.range(0, scenario.count(RESOURCES))
            .mapToObj(
                resource ->
                    recorded.isEmpty()
                        ? modelled(
                            scenario,
                            scenario.count(HISTORY) + steps,
                            new RandomStream(seed, "level", resource))
                        : recorded.get(chosen[resource % chosen.length]).stream()
                            .mapToDouble(Step::speed)
                            .toArray())
            .toList(),
        scenario.count(HISTORY),
        scenario.count(GRADES));
  }

  /**
   * An AR(1) process clipped to [0, 1], whose mean and standard deviation are drawn independently.
   */
  private static double[] modelled(Scenario scenario, int steps, RandomStream random) {
    double mean = random.uniform(scenario.number(LOWEST_MEAN), 1);
    double swing = random.uniform(0, scenario.number(LARGEST_SWING));
    double kept = scenario.number(PERSISTENCE);
    return DoubleStream.iterate(
            random.normal(), last -> kept * last + Math.sqrt(1 - kept * kept) * random.normal())
        .limit(steps)
        .map(deviation -> Math.max(0, Math.min(1, mean + swing * deviation)))
        .toArray();
  }

  int resources() {
    return tracks.size();
  }

  /** Of each resource, from the steps that ended before this time. */
  List<LevelStatistics> observedAt(double time) {
    return observed.computeIfAbsent(
        (int) time,
        now ->
            IntStream.range(0, resources())
                .mapToObj(
                    resource -> {
                      double[] window = new double[history];
                      Arrays.setAll(window, back -> at(resource, now - 1L - back));
                      return new LevelStatistics(window, grades);
                    })
                .toList());
  }

  /** For how long between two times the resource is below this level. */
  double timeBelow(double level, int resource, double from, double to) {
    double time = 0;
    for (long step = (long) from; step < to; step++) {
      time +=
          at(resource, step) < level ? Math.min(to, step + 1.0) - Math.max(from, (double) step) : 0;
    }
    return time;
  }

  private double at(int resource, long step) {
    double[] track = tracks.get(resource);
    return track[(int) ((step + history) % track.length)];
  }
}
