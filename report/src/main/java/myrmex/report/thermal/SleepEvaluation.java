package myrmex.report.thermal;

import static myrmex.learning.allocator.PolicyComparison.DQN;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import myrmex.learning.comparison.Estimate;
import myrmex.learning.comparison.Sensitivity;
import myrmex.learning.comparison.SleepComparison;
import myrmex.learning.comparison.Tradeoff;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Rule;
import myrmex.learning.sleep.Study;
import myrmex.report.ConsoleTable;

/**
 * What {@code thermal evaluate --sleep} adds to its result. Every saving is against round-robin.
 *
 * @param recommended the policy to use, which is round-robin if no other keeps to the limits
 */
public record SleepEvaluation(
    SleepRoom room,
    String recommended,
    Tradeoff.EqualWait equalWait,
    double baselineHotSpotHours,
    List<Tradeoff.Point> curve,
    List<Sensitivity> sensitivity) {
  /**
   * A learned policy is harder to run and to trust than a rule, so it has to save this much more.
   */
  private static final double WORTHWHILE_PCT = 2;

  private static final String BASELINE = Rule.ROUND_ROBIN.toString();

  public static SleepEvaluation of(Study study, SleepComparison comparison) {
    return of(
        SleepRoom.of(study),
        comparison.equalWait(),
        comparison.chosen().mean(BASELINE, Metric.HOT_SPOT_HOURS),
        comparison.curve(),
        comparison.sensitivity());
  }

  static SleepEvaluation of(
      SleepRoom room,
      Tradeoff.EqualWait equalWait,
      double baselineHotSpotHours,
      List<Tradeoff.Point> curve,
      List<Sensitivity> sensitivity) {
    boolean worthwhile = isWorthwhile(equalWait);
    List<Tradeoff.Point> allowed =
        curve.stream()
            .filter(point -> point.chosen() && point.savingPct().value() > 0)
            .filter(
                point ->
                    point.addedWaitS().value() <= room.maxWaitS()
                        && point.hotSpotHours() <= baselineHotSpotHours)
            .toList();
    String recommended =
        allowed.stream()
            .max(
                Comparator.<Tradeoff.Point, Boolean>comparing(
                        point -> point.policy().equals(DQN) == worthwhile)
                    .thenComparingDouble(point -> point.savingPct().value()))
            .map(Tradeoff.Point::policy)
            .orElse(BASELINE);
    return new SleepEvaluation(
        room, recommended, equalWait, baselineHotSpotHours, curve, sensitivity);
  }

  private static boolean isWorthwhile(Tradeoff.EqualWait lead) {
    Double low = lead.savingPct().low();
    return lead.savingPct().value() >= WORTHWHILE_PCT && low != null && low > 0;
  }

  /** The point of a policy's chosen setting, or that of the plan. */
  Tradeoff.Point of(String policy) {
    return curve.stream()
        .filter(
            point ->
                point.policy().equals(policy)
                    && (point.chosen() || policy.equals(SleepComparison.HINDSIGHT)))
        .findFirst()
        .orElseThrow();
  }

  String verdict() {
    Estimate lead = equalWait.savingPct();
    String standing =
        String.format(
            Locale.ROOT,
            "at equal wait, dqn uses %.1f%% %s energy than the best rule, %s%s",
            Math.abs(lead.value()),
            lead.value() >= 0 ? "less" : "more",
            equalWait.bestRule(),
            lead.low() == null
                ? ""
                : " (95%% interval of the saving: %s)".formatted(range(lead, 1)));
    if (recommended.equals(BASELINE)) {
      return standing
          + ". No policy saves energy within the limits on waits and hot spots, so keep round-robin, or train with another --max-wait";
    }
    if (recommended.equals(DQN)) {
      return standing
          + (isWorthwhile(equalWait)
              ? ". Use dqn"
              : ". No rule keeps to the limits on waits and hot spots, so use dqn");
    }
    boolean kept =
        of(DQN).addedWaitS().value() <= room.maxWaitS()
            && of(DQN).hotSpotHours() <= baselineHotSpotHours;
    return "%s. %s, so use %s: %s"
        .formatted(
            standing,
            kept
                ? "That is no clear saving of 2%"
                : "It does not keep to the limits on waits and hot spots",
            recommended,
            of(recommended).setting());
  }

  /** An interval's ends, or a dash. */
  static String range(Estimate estimate, int decimals) {
    String form = "%,." + decimals + "f";
    return estimate.low() == null
        ? "-"
        : String.format(Locale.ROOT, form + " to " + form, estimate.low(), estimate.high());
  }

  void describe(ConsoleTable table) {
    room.describe(table);
    table.row("against round-robin", "simulated saving   95% interval  added wait");
    for (Tradeoff.Point point : curve) {
      if (point.chosen() || point.policy().equals(SleepComparison.HINDSIGHT)) {
        table.row(
            "  " + point.policy(),
            "%15.1f%% %14s %,9.0f s"
                .formatted(
                    point.savingPct().value(),
                    range(point.savingPct(), 1),
                    point.addedWaitS().value()));
      }
    }
  }
}
