package myrmex.grid.discovery;

import myrmex.grid.study.Metric;

/** What {@code grid discover} measures. Messages and loads are per query. */
public enum DiscoveryMetric implements Metric {
  SUCCESS,
  MESSAGES,
  UPKEEP_MESSAGES,
  HOPS,
  BUSIEST_LOAD,
  CENTRE_LOAD,
  CENTRES,
  CLUSTERING_COEFFICIENT,
  PATH_LENGTH,
  SUCCESS_TO_FLOODING,
  MESSAGES_TO_FLOODING,
  /** Adds a flood of every link for each query that this policy misses and the best one answers. */
  MESSAGES_WITH_FALLBACK
}
