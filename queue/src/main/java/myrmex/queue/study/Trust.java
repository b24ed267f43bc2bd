package myrmex.queue.study;

import myrmex.queue.site.Calibration;
import myrmex.queue.site.HoldOut;
import myrmex.queue.site.Untested;
import org.jspecify.annotations.Nullable;

/**
 * How near the replay of the site as it is comes to the logged mean wait. An error is the replayed
 * mean over the logged one, less 1, and is not finite if no job waited in the log.
 *
 * @param trusted whether the later part and the whole log are both within {@link HoldOut#TOLERANCE}
 * @param error on the whole log
 * @param laterError on the part on which no rule was fitted; NaN if none was fitted at all
 * @param untested why there is no verdict
 */
public record Trust(boolean trusted, double error, double laterError, @Nullable Untested untested) {
  /** There is no calibration of a plain replay. */
  static Trust of(QueueFigures logged, QueueFigures replayed, @Nullable Calibration calibration) {
    double error = replayed.meanWaitS() / logged.meanWaitS() - 1;
    boolean near = HoldOut.isNear(replayed.meanWaitS(), logged.meanWaitS());
    if (calibration == null) {
      Untested untested =
          logged.jobs() == 0
              ? Untested.NO_WAITS
              : logged.jobs() < Calibration.LEAST_JOBS ? Untested.TOO_FEW_JOBS : null;
      return new Trust(untested == null && near, error, Double.NaN, untested);
    }
    HoldOut test = calibration.test();
    Double later = test == null ? null : test.later().error();
    return new Trust(
        test != null && test.later().withinTolerance() && near,
        error,
        later == null ? Double.NaN : later,
        calibration.untested());
  }
}
