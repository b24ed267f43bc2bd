package myrmex.report.thermal;

import static myrmex.learning.allocator.PolicyComparison.DQN;

import java.util.LinkedHashMap;
import java.util.Map;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Rule;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What {@code thermal evaluate} adds to the {@link Simulation.Figures}.
 *
 * @param seed that of the first episode
 * @param policies each one's means over the seeds, with the highest reward first
 */
public record EvaluateResult(
    long seed,
    int seeds,
    @Nullable String caution,
    Map<String, Map<Metric, Double>> policies,
    PolicyComparison.Lead lead,
    String verdict,
    Saving simulatedSaving,
    @Nullable SleepEvaluation sleep)
    implements Simulation.Details {
  public static final String COMMAND = "thermal evaluate";

  private static final double ROUNDING_C = 0.01;

  /**
   * How much less energy the network takes than a rule, and how much cooler its busy servers are.
   */
  public record Saving(String against, double energyPct, double meanBusyTempC) {
    static Saving of(PolicyComparison comparison, String rule) {
      return new Saving(
          rule,
          100
              * (1
                  - comparison.mean(DQN, Metric.ENERGY_KWH)
                      / comparison.mean(rule, Metric.ENERGY_KWH)),
          comparison.mean(rule, Metric.MEAN_BUSY_TEMP_C)
              - comparison.mean(DQN, Metric.MEAN_BUSY_TEMP_C));
    }
  }

  /**
   * Sums up a comparison.
   *
   * @param trainedAlike whether training had the same reward, cooling and source of utilisation
   */
  public static EvaluateResult of(
      PolicyComparison comparison, boolean trainedAlike, @Nullable SleepEvaluation sleep) {
    Map<String, Map<Metric, Double>> policies = new LinkedHashMap<>();
    comparison.policies().forEach(policy -> policies.put(policy, comparison.means(policy)));
    PolicyComparison.Lead lead = comparison.lead();
    int seeds = comparison.trials().size();
    return new EvaluateResult(
        comparison.trials().get(0).seed(),
        seeds,
        trainedAlike
            ? null
            : "the policy was trained with another --reward%s or --cooling, or differs in --forecaster"
                .formatted(sleep == null ? "" : ", --assumptions"),
        policies,
        lead,
        sleep == null ? verdict(lead, seeds) : sleep.verdict(),
        Saving.of(comparison, Rule.ROUND_ROBIN.toString()),
        sleep);
  }

  private static String verdict(PolicyComparison.Lead lead, int seeds) {
    String standing =
        lead.reward() <= 0
            ? "does not beat"
            : lead.reward() > 2 * lead.standardError() ? "is ahead of" : "is not clearly ahead of";
    return "dqn %s the best rule, %s: %+.3f reward%s, ahead on %d of %d seeds"
        .formatted(
            standing,
            lead.bestRule(),
            lead.reward(),
            seeds == 1 ? "" : " (standard error %.3f)".formatted(lead.standardError()),
            lead.seedsWon(),
            seeds);
  }

  /** NaN if the summary lacks it. */
  double mean(String policy, Metric metric) {
    return policies.getOrDefault(policy, Map.of()).getOrDefault(metric, Double.NaN);
  }

  @Override
  public void describe(Simulation.Figures simulated, ConsoleTable table) {
    table
        .row("caution", caution)
        .row(
            "mean of " + seeds,
            "   reward         kWh  busy C  peak C  hot hours  finished       wait");
    for (String policy : policies.keySet()) {
      table.row(
          "  " + policy,
          "%9.3f %,11.1f %7.2f %7.2f %,10.1f %,9.0f %10s"
              .formatted(
                  mean(policy, Metric.REWARD),
                  mean(policy, Metric.ENERGY_KWH),
                  mean(policy, Metric.MEAN_BUSY_TEMP_C),
                  mean(policy, Metric.PEAK_TEMP_C),
                  mean(policy, Metric.HOT_SPOT_HOURS),
                  mean(policy, Metric.JOBS_FINISHED),
                  Words.duration(mean(policy, Metric.MEAN_WAIT_S))));
    }
    if (sleep != null) {
      sleep.describe(table);
    }
    table
        .row(
            "cores held",
            "%.1f%% on average, for %.1f%% asked"
                .formatted(100 * mean(DQN, Metric.LOAD), 100 * simulated.load()))
        .row("verdict", verdict);
    if (sleep == null) {
      table.row(
          "simulated saving",
          "%.1f%% of energy and %.2f C, against %s"
              .formatted(
                  simulatedSaving.energyPct(),
                  simulatedSaving.meanBusyTempC(),
                  simulatedSaving.against()));
    } else if (mean(DQN, Metric.PEAK_TEMP_C) > sleep.room().assumed().cpuLimitC() + ROUNDING_C) {
      table.row("caution", "CPUs pass cpu_limit_c, which even the coldest supply cannot prevent");
    }
  }
}
