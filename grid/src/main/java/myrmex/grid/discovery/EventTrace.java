package myrmex.grid.discovery;

import java.util.ArrayList;
import java.util.List;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * The queries, departures and returns of one seed, which every protocol faces. The unit of time is
 * the period of upkeep.
 */
record EventTrace(int periods, List<Change> changes, List<TimedQuery> queries) {
  static final Setting PERIODS = Setting.count("periods", 1, 100);
  static final Setting QUERIES = Setting.count("queries", 1, 10_000);

  record Change(double time, int node, boolean joins) {}

  record TimedQuery(double time, Query query) {}

  /**
   * A node leaves at the rate {@code churn}, without notice, and stays away for one period on
   * average.
   */
  static EventTrace of(
      Scenario scenario, NodeResources resources, int nodes, double churn, RandomStream random) {
    int periods = scenario.count(PERIODS);
    List<Change> changes = new ArrayList<>();
    for (int node = 0; node < nodes && churn > 0; node++) {
      boolean joins = false;
      for (double time = random.exponential(1 / churn);
          time < periods;
          time += random.exponential(joins ? 1 : 1 / churn)) {
        changes.add(new Change(time, node, joins));
        joins = !joins;
      }
    }
    List<TimedQuery> queries = new ArrayList<>();
    while (queries.size() < scenario.count(QUERIES)) {
      queries.add(
          new TimedQuery(
              random.uniform(0, periods),
              resources.queryFor(random.nextInt(nodes), random.nextInt(nodes), random)));
    }
    return new EventTrace(periods, changes, queries);
  }
}
