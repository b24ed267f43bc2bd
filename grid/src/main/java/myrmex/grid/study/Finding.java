package myrmex.grid.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The figures of one policy under one set of conditions, over all repetitions. */
public record Finding(
    String policy, Map<String, String> conditions, Map<String, Estimate> figures) {
  /** In the order in which they were first measured. */
  public static List<Finding> of(List<Measurement> measurements) {
    return measurements.stream()
        .collect(
            Collectors.groupingBy(
                run -> Map.entry(run.policy(), run.conditions()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(Finding::ofAlike)
        .toList();
  }

  private static Finding ofAlike(List<Measurement> runs) {
    Map<String, Estimate> figures = new LinkedHashMap<>();
    runs.stream()
        .flatMap(run -> run.figures().keySet().stream())
        .distinct()
        .forEach(
            figure ->
                figures.put(
                    figure,
                    Estimate.of(runs.stream().mapToDouble(run -> run.get(figure)).toArray())));
    return new Finding(runs.get(0).policy(), runs.get(0).conditions(), figures);
  }

  /** Its mean is NaN if no repetition had this figure. */
  public Estimate get(String figure) {
    return figures.getOrDefault(figure, Estimate.of());
  }
}
