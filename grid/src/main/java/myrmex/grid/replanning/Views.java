package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import myrmex.grid.dag.Dag;
import myrmex.grid.execution.Situation;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 2: the resources that a plan may use, in three layers. They are worked out from the present
 * whenever they are needed, so they follow every join, departure and change.
 */
record Views(int[] all, int[] suitable, int[] steady) {
  static final Setting LEAST_SPEED_SHARE = Setting.number("least_speed_share", 0, 1);
  static final Setting SIMILAR_WITHIN = Setting.number("similar_within", 0, 1);
  static final Setting MORE_DYNAMIC_RATIO = Setting.number("more_dynamic_ratio", 1, 100);
  static final List<Setting> SETTINGS =
      List.of(LEAST_SPEED_SHARE, SIMILAR_WITHIN, MORE_DYNAMIC_RATIO);

  static Views of(Situation situation, Dynamics dynamics, Scenario scenario) {
    int[] all = situation.present();
    double least =
        scenario.number(LEAST_SPEED_SHARE)
            * Arrays.stream(all).mapToDouble(situation::speed).max().orElseThrow();
    int[] suitable =
        Arrays.stream(all).filter(resource -> situation.speed(resource) >= least).toArray();
    // A cost matrix makes each resource a kind of its own, which no other can stand in for.
    return new Views(
        all,
        suitable,
        situation.dag().matrixColumns() > 0
            ? suitable
            : steadyAmong(suitable, situation, dynamics, scenario));
  }

  /** The most dynamic go first, and only while more are left than the workflow can keep busy. */
  private static int[] steadyAmong(
      int[] suitable, Situation situation, Dynamics dynamics, Scenario scenario) {
    double now = situation.now();
    IntArrayList kept = new IntArrayList(suitable);
    int needed = widthOf(situation);
    int[] byPeriod = suitable.clone();
    IntArrays.stableSort(
        byPeriod,
        (one, other) -> Double.compare(dynamics.period(one, now), dynamics.period(other, now)));
    for (int i = 0; i < byPeriod.length && kept.size() > needed; i++) {
      double performance = dynamics.performance(byPeriod[i], now);
      double speed = situation.speed(byPeriod[i]);
      double steadier = scenario.number(MORE_DYNAMIC_RATIO) * dynamics.period(byPeriod[i], now);
      if (kept.intStream()
          .anyMatch(
              other ->
                  dynamics.period(other, now) > steadier
                      && situation.speed(other) >= (1 - scenario.number(SIMILAR_WITHIN)) * speed
                      && Math.abs(dynamics.performance(other, now) - performance)
                          <= scenario.number(SIMILAR_WITHIN) * performance)) {
        kept.rem(byPeriod[i]);
      }
    }
    return kept.toIntArray();
  }

  /** The most unfinished tasks that lie at one depth. */
  private static int widthOf(Situation situation) {
    Dag dag = situation.dag();
    int[] depth = new int[dag.size()];
    int[] atDepth = new int[dag.size()];
    for (int task : dag.order()) {
      if (!situation.isFinished(task)) {
        atDepth[depth[task]]++;
        for (int child : dag.children(task)) {
          depth[child] = Math.max(depth[child], depth[task] + 1);
        }
      }
    }
    return Arrays.stream(atDepth).max().orElseThrow();
  }
}
