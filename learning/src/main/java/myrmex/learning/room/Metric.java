package myrmex.learning.room;

import java.util.Locale;

/** What is measured of an episode. */
public enum Metric {
  REWARD,
  /** IT and cooling together. */
  ENERGY_KWH,
  IT_ENERGY_KWH,
  COOLING_ENERGY_KWH,
  /** Over the servers that hold a job. */
  MEAN_BUSY_TEMP_C,
  /** Over all servers. */
  MEAN_TEMP_C,
  PEAK_TEMP_C,
  /** Summed over the servers. */
  HOT_SPOT_HOURS,
  JOBS_FINISHED,
  /** A job that has not started by the end counts with its wait until then. */
  MEAN_WAIT_S,
  /** Jobs that were spread over more servers than their size needs. */
  SPLIT_JOBS,
  /** The share of cores that jobs held. */
  LOAD,
  /** The share of server-steps at a load that the server was not learned at. */
  EXTRAPOLATED_SHARE,
  /** The jobs whose waits the means are of. */
  JOBS_ARRIVED,
  /** The part of the mean wait that a room which is always on would not have. */
  ADDED_WAIT_S,
  /** The share of server time that was not spent asleep. */
  AWAKE_SHARE,
  /** How often a server went to sleep in a day, on average. */
  CYCLES_PER_DAY,
  /** The same for the server that did so most often. */
  MOST_CYCLES_PER_DAY,
  /** How far the cooling's supply was above that of the telemetry, on average. */
  SUPPLY_OFFSET_C;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
