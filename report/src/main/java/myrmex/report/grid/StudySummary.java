package myrmex.report.grid;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.grid.study.Aggregate;
import myrmex.grid.study.Estimate;
import myrmex.grid.study.Metric;
import myrmex.grid.study.Setting;
import myrmex.grid.study.StudyResults;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/**
 * What every study reports.
 *
 * @param settings those of the scenario, each a number or a list
 * @param conditions the values of each condition that the means are taken over
 * @param policies for each policy, the mean of each {@link Metric} that it has a value for
 * @param margins likewise, half the width of each 95% confidence interval
 */
public record StudySummary(
    String command,
    List<String> inputs,
    Map<String, Object> settings,
    long seed,
    int seeds,
    boolean simulated,
    Map<String, List<String>> conditions,
    Map<String, Map<String, Double>> policies,
    Map<String, Map<String, Double>> margins,
    String verdict) {
  private static final int METRICS_ON_CONSOLE = 6;

  public static StudySummary of(
      String command, List<String> inputs, List<Setting> declared, StudyResults results) {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (Setting setting : declared) {
      List<Double> values = results.study().scenario().list(setting);
      settings.put(setting.name(), setting.mostValues() > 1 ? values : values.get(0));
    }
    List<Aggregate> overall = results.overall();
    return new StudySummary(
        command,
        inputs,
        settings,
        results.repetitions().get(0).seed(),
        results.repetitions().size(),
        true,
        results.typicalConditions(),
        byPolicy(overall, Estimate::mean),
        byPolicy(overall, Estimate::margin),
        VerdictSentence.of(results));
  }

  private static Map<String, Map<String, Double>> byPolicy(
      List<Aggregate> overall, ToDoubleFunction<Estimate> part) {
    Map<String, Map<String, Double>> byPolicy = new LinkedHashMap<>();
    for (Aggregate policy : overall) {
      Map<String, Double> values = new LinkedHashMap<>();
      policy
          .estimates()
          .forEach((metric, estimate) -> values.put(metric.key(), part.applyAsDouble(estimate)));
      values.values().removeIf(value -> value.isNaN());
      byPolicy.put(policy.policy(), values);
    }
    return byPolicy;
  }

  /** NaN if no run of the policy had a value. It fails for a policy that the study lacks. */
  double mean(String policy, Metric metric) {
    return estimate(policy, metric.key()).mean();
  }

  Estimate estimate(String policy, String metric) {
    Map<String, Double> means = policies.get(policy);
    if (means == null) {
      throw new BadInputException(
          "the summary of %s has no policy %s; run that again.".formatted(command, policy));
    }
    return new Estimate(
        means.getOrDefault(metric, Double.NaN),
        margins.getOrDefault(policy, Map.of()).getOrDefault(metric, Double.NaN));
  }

  /** One for each metric that any policy has. */
  List<MetricColumn> columns() {
    return policies.values().stream()
        .flatMap(means -> means.keySet().stream())
        .distinct()
        .map(
            metric ->
                MetricColumn.of(
                    metric,
                    policies.keySet().stream()
                        .mapToDouble(policy -> estimate(policy, metric).mean())))
        .toList();
  }

  /** Such as "load 0.2 0.5; skew 1". */
  String conditionsInWords(String betweenValues) {
    return conditions.entrySet().stream()
        .map(
            condition ->
                condition.getKey() + " " + String.join(betweenValues, condition.getValue()))
        .collect(Collectors.joining("; "));
  }

  void describe(ConsoleTable table) {
    List<MetricColumn> shown = columns().stream().limit(METRICS_ON_CONSOLE).toList();
    table.row("simulated, mean of " + seeds, aligned(shown, MetricColumn::label));
    for (String policy : policies.keySet()) {
      table.row(
          "  " + policy,
          aligned(
              shown,
              column -> {
                double mean = estimate(policy, column.key()).mean();
                return Double.isNaN(mean) ? "-" : Words.precise(column.scaled(mean));
              }));
    }
    table
        .row("averaged over", conditions.isEmpty() ? null : conditionsInWords(" "))
        .row("verdict", verdict);
  }

  private static String aligned(List<MetricColumn> columns, Function<MetricColumn, String> cell) {
    return columns.stream()
        .map(
            column ->
                StringUtils.leftPad(cell.apply(column), Math.max(10, column.label().length())))
        .collect(Collectors.joining("  "));
  }
}
