package myrmex.queue.site;

import java.util.Locale;

/** Why a replay was not compared with the log. */
public enum Untested {
  /** The log has no waits. */
  NO_WAITS,
  /** The earlier or the later part would have fewer than {@link Calibration#LEAST_JOBS} jobs. */
  TOO_FEW_JOBS,
  /** There are enough jobs, but so many share a submit time that no time parts them. */
  ONE_SUBMIT_TIME;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
