package myrmex.grid.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The means of one policy under one set of conditions, over all repetitions. */
public record Aggregate(
    String policy, Map<String, String> conditions, Map<Metric, Estimate> estimates) {
  /** One for each policy and set of conditions, in the order in which they were first measured. */
  static List<Aggregate> of(List<Measurement> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> Map.entry(run.policy(), run.conditions()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(Aggregate::ofGroup)
        .toList();
  }

  private static Aggregate ofGroup(List<Measurement> runs) {
    Map<Metric, Estimate> estimates = new LinkedHashMap<>();
    for (Metric metric : metricsOf(runs)) {
      estimates.put(
          metric, Estimate.of(runs.stream().mapToDouble(run -> run.get(metric)).toArray()));
    }
    return new Aggregate(runs.get(0).policy(), runs.get(0).conditions(), estimates);
  }

  static List<Metric> metricsOf(List<Measurement> runs) {
    return runs.stream().flatMap(run -> run.values().keySet().stream()).distinct().toList();
  }

  /** Its mean is NaN if no repetition had a value. */
  public Estimate get(Metric metric) {
    return estimates.getOrDefault(metric, Estimate.of());
  }

  /** The value of a condition, which the study must have. */
  public String condition(String name) {
    return Objects.requireNonNull(conditions.get(name), name);
  }
}
