package myrmex.report.replay;

import java.util.List;
import java.util.Optional;
import myrmex.queue.study.Study;
import myrmex.queue.study.WaitFloor;
import myrmex.report.Figures;
import myrmex.report.Words;

/** The waiting that no number of cores would end, and the rules that cause it. */
final class RulesFinding {
  static final String KIND = "rules";

  /** A lesser cause is named only if it is the largest. */
  private static final double LEAST_SHARE = 0.1;

  private RulesFinding() {}

  static Optional<Finding> of(Study study) {
    return Optional.ofNullable(study.floor()).map(RulesFinding::of);
  }

  private static Finding of(WaitFloor floor) {
    WaitFloor.Cause largest = floor.causes().get(0);
    List<WaitFloor.Cause> causes =
        floor.causes().stream()
            .filter(cause -> cause.equals(largest) || cause.share() >= LEAST_SHARE)
            .toList();
    return new Finding(
        KIND,
        "In simulation, %s of the mean wait is not for lack of cores, but for %s."
            .formatted(
                part(floor.share()),
                Words.list(causes.stream().map(cause -> nameOf(cause.rule())).toList())),
        "That much remains on unlimited cores. Taken alone, %s."
            .formatted(
                Words.list(
                    causes.stream()
                        .map(
                            cause ->
                                "%2$s would cause %1$s of the mean wait"
                                    .formatted(part(cause.share()), nameOf(cause.rule())))
                        .toList())),
        actionOn(largest.rule()));
  }

  private static String part(double share) {
    return share >= 0.999_999 ? "all" : Figures.percent(share);
  }

  private static String nameOf(WaitFloor.Rule rule) {
    return switch (rule) {
      case OUTAGES -> "outages and the drains before them";
      case HOLDS -> "holds and dependencies";
      case TIMETABLE -> "the weekly timetable";
      case LIMITS -> "limits on users";
      case START_DELAY -> "the scheduler's start delay";
    };
  }

  private static String actionOn(WaitFloor.Rule rule) {
    return switch (rule) {
      case OUTAGES ->
          "Check the inferred outages against your records. Shorten them, or take down a part of the cluster at a time. Shorter requests let more jobs start during a drain.";
      case HOLDS ->
          "Judge the cluster by the waits from when jobs became eligible, since holds and dependencies come first.";
      case TIMETABLE -> "See whether long jobs can be let in during more hours of the week.";
      case LIMITS ->
          "Check the inferred limits against the scheduler's, and relax them while cores are idle.";
      case START_DELAY -> "See whether the scheduler can run more often.";
    };
  }
}
