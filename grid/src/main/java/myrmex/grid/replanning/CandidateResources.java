package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import myrmex.core.dag.Dag;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 2 of G-DERM: three nested views of the resources, computed from the current state.
 *
 * @param all those that are present
 * @param suitable those of them that are fast enough
 * @param steady those left after dropping each that has a steadier equivalent; plans use these
 */
record CandidateResources(int[] all, int[] suitable, int[] steady) {
  static final Setting LEAST_SPEED_SHARE = Setting.number("least_speed_share", 0, 1);
  static final Setting SIMILAR_WITHIN = Setting.number("similar_within", 0, 1);
  static final Setting MORE_DYNAMIC_RATIO = Setting.number("more_dynamic_ratio", 1, 100);
  static final List<Setting> SETTINGS =
      List.of(LEAST_SPEED_SHARE, SIMILAR_WITHIN, MORE_DYNAMIC_RATIO);

  static CandidateResources of(ExecutionState state, ResourceDynamics dynamics, Scenario scenario) {
    int[] all = state.present();
    double least =
        scenario.number(LEAST_SPEED_SHARE)
            * Arrays.stream(all).mapToDouble(state::speed).max().orElseThrow();
    int[] suitable =
        Arrays.stream(all).filter(resource -> state.speed(resource) >= least).toArray();
    // With a cost matrix, no two resources are equivalent.
    return new CandidateResources(
        all,
        suitable,
        state.dag().matrixColumns() > 0
            ? suitable
            : steadyAmong(suitable, state, dynamics, scenario));
  }

  /** Drops the most dynamic first, and keeps at least as many as the workflow is wide. */
  private static int[] steadyAmong(
      int[] suitable, ExecutionState state, ResourceDynamics dynamics, Scenario scenario) {
    double now = state.now();
    IntArrayList kept = new IntArrayList(suitable);
    int needed = widthOf(state);
    int[] byPeriod = suitable.clone();
    IntArrays.stableSort(
        byPeriod,
        (one, other) -> Double.compare(dynamics.period(one, now), dynamics.period(other, now)));
    for (int i = 0; i < byPeriod.length && kept.size() > needed; i++) {
      double performance = dynamics.performance(byPeriod[i], now);
      double speed = state.speed(byPeriod[i]);
      double steadier = scenario.number(MORE_DYNAMIC_RATIO) * dynamics.period(byPeriod[i], now);
      if (kept.intStream()
          .anyMatch(
              other ->
                  dynamics.period(other, now) > steadier
                      && state.speed(other) >= (1 - scenario.number(SIMILAR_WITHIN)) * speed
                      && Math.abs(dynamics.performance(other, now) - performance)
                          <= scenario.number(SIMILAR_WITHIN) * performance)) {
        kept.rem(byPeriod[i]);
      }
    }
    return kept.toIntArray();
  }

  /** The most unfinished tasks that lie at one depth. */
  private static int widthOf(ExecutionState state) {
    Dag dag = state.dag();
    int[] depth = new int[dag.size()];
    int[] atDepth = new int[dag.size()];
    for (int task : dag.order()) {
      if (!state.isFinished(task)) {
        atDepth[depth[task]]++;
        for (int child : dag.children(task)) {
          depth[child] = Math.max(depth[child], depth[task] + 1);
        }
      }
    }
    return Arrays.stream(atDepth).max().orElseThrow();
  }
}
