package myrmex.grid.discovery;

import java.util.ArrayList;
import java.util.List;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * The queries, departures and returns of one seed, which every policy meets. Time counts in periods
 * of upkeep.
 */
record Timeline(int periods, List<Change> changes, List<Asked> queries) {
  static final Setting PERIODS = Setting.count("periods", 1, 100);
  static final Setting QUERIES = Setting.count("queries", 1, 10_000);

  record Change(double time, int node, boolean joins) {}

  record Asked(double time, Query query) {}

  /**
   * A node leaves at the rate {@code churn}, without notice, and stays away for one period on
   * average.
   */
  static Timeline of(Scenario scenario, Holdings holdings, int nodes, double churn, Draws draws) {
    int periods = scenario.count(PERIODS);
    List<Change> changes = new ArrayList<>();
    for (int node = 0; node < nodes && churn > 0; node++) {
      boolean joins = false;
      for (double time = draws.exponential(1 / churn);
          time < periods;
          time += draws.exponential(joins ? 1 : 1 / churn)) {
        changes.add(new Change(time, node, joins));
        joins = !joins;
      }
    }
    List<Asked> queries = new ArrayList<>();
    while (queries.size() < scenario.count(QUERIES)) {
      queries.add(
          new Asked(
              draws.uniform(0, periods),
              holdings.queryFor(draws.below(nodes), draws.below(nodes), draws)));
    }
    return new Timeline(periods, changes, queries);
  }
}
