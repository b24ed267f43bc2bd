package myrmex.report.replay;

import java.util.Locale;
import myrmex.queue.site.HoldOut;
import myrmex.queue.site.Untested;
import myrmex.queue.study.Change;
import myrmex.queue.study.FewestCores;
import myrmex.queue.study.Interval;
import myrmex.queue.study.Trust;
import myrmex.queue.study.WeekBootstrap;
import myrmex.report.Figures;
import myrmex.report.Words;

/** What the console, the findings and the chapters say alike. */
final class Phrases {
  static final String TOO_FEW_WEEKS =
      "the log has fewer than %d weeks of jobs".formatted(WeekBootstrap.LEAST_WEEKS);

  /** From this multiple on, a change is given as one. */
  static final double LEAST_MULTIPLE = 10;

  /** A lesser share rounds to 0.0%. */
  private static final double NIL = 0.0005;

  private Phrases() {}

  /** Such as -42% or ×12. */
  static String signed(double share) {
    if (!Double.isFinite(share)) {
      return Figures.UNKNOWN;
    }
    if (share + 1 >= LEAST_MULTIPLE) {
      return "×" + Figures.amount(share + 1);
    }
    double size = Math.abs(100 * share);
    return Math.abs(share) < NIL
        ? "0%"
        : String.format(
            Locale.ROOT,
            size < 9.95 || (share < -0.995 && share > NIL - 1) ? "%+.1f%%" : "%+,.0f%%",
            100 * share);
  }

  static boolean isNil(Interval shares) {
    return shares.low() > -NIL && shares.high() < NIL;
  }

  static String range(Interval shares) {
    return signed(shares.low())
        + (Double.isFinite(shares.high()) ? " to " + signed(shares.high()) : " or more");
  }

  /** Such as "-42% (-50% to -35%)". */
  static String change(Change change) {
    Interval interval = change.interval();
    return signed(change.share())
        + (interval == null || isNil(interval) ? "" : " (" + range(interval) + ")");
  }

  /** Such as "1,267 cores (+10%)". */
  static String size(long cores, long own) {
    return "%s (%s)"
        .formatted(
            Words.count(cores, "core"), cores == own ? "own" : signed((double) cores / own - 1));
  }

  static String slowdown(double mean) {
    return Double.isFinite(mean)
        ? String.format(Locale.ROOT, mean < 100 ? "%.1f" : "%,.0f", mean)
        : Figures.UNKNOWN;
  }

  /** Such as "95% of the waits within 4 h". */
  static String target(double quantile, double waitS) {
    return "%s%% of the waits within %s"
        .formatted(Words.precise(100 * quantile), Words.duration(waitS));
  }

  static String fewest(FewestCores found, long own) {
    Long cores = found.cores();
    return cores == null
        ? "no size; unlimited cores give " + Words.duration(found.waitS())
        : size(cores, own)
            + (Double.isNaN(found.waitOneFewerS()) ? ", which the largest job needs" : "");
  }

  static String match(ReplayResult result) {
    return match(result.trust(), result.baseline().policy(), result.settings().load());
  }

  /** How the replay of the site as it is compares with the log, as a clause. */
  static String match(Trust trust, String policy, double load) {
    Untested untested = trust.untested();
    if (untested != null) {
      return "the replay cannot be checked, since the log has "
          + switch (untested) {
            case NO_WAITS -> "no waits";
            case TOO_FEW_JOBS -> "too few jobs";
            case ONE_SUBMIT_TIME -> "one submit time for most of its jobs";
          };
    }
    if (!Double.isFinite(trust.error())) {
      return "no job waited in the log, "
          + (trust.trusted() ? "nor" : "but some do")
          + " in the replay";
    }
    return "under %s%s, the replayed mean wait is %s the logged one%s"
        .formatted(
            policy,
            load == 1 ? "" : " at the logged load",
            offBy(trust.error()),
            Double.isFinite(trust.laterError())
                ? ", and %s it on the log's later part".formatted(offBy(trust.laterError()))
                : "");
  }

  private static String offBy(double error) {
    if (Math.abs(error) < NIL) {
      return "level with";
    }
    if (error + 1 >= LEAST_MULTIPLE) {
      return Figures.amount(error + 1) + " times";
    }
    return signed(error).replaceFirst("^[+-]", "") + (error < 0 ? " under" : " over");
  }

  static String verdict(Trust trust) {
    String tolerance = Figures.percent(HoldOut.TOLERANCE);
    if (trust.trusted()) {
      return "that is within " + tolerance;
    }
    return (trust.untested() == null ? "the limit is " + tolerance + ", so " : "")
        + "go by relative changes, and not by hours";
  }
}
