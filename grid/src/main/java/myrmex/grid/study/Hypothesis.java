package myrmex.grid.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a study tests: that the proposed policy beats its best rival in one metric.
 *
 * @param proposed a policy whose name only starts with this is a variant, and not a rival
 * @param bestVariant whether the best variant stands for the proposed policy
 * @param rivalKinds prefixes of names; the rivals with each get a verdict of their own
 */
public record Hypothesis(
    String proposed,
    boolean bestVariant,
    Metric metric,
    boolean moreIsBetter,
    List<String> rivalKinds) {
  /** With all rivals as one kind. */
  public Hypothesis(String proposed, boolean bestVariant, Metric metric, boolean moreIsBetter) {
    this(proposed, bestVariant, metric, moreIsBetter, List.of(""));
  }

  /** One for each kind of rival, and each set of conditions under which both sides have a value. */
  List<Verdict> verdictsOn(List<Measurement> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(Measurement::conditions, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(alike -> rivalKinds.stream().flatMap(kind -> verdictOn(alike, kind).stream()))
        .toList();
  }

  private Optional<Verdict> verdictOn(List<Measurement> runs, String kind) {
    List<Aggregate> aggregates = Aggregate.of(runs);
    return best(
            aggregates,
            policy -> bestVariant ? policy.startsWith(proposed) : policy.equals(proposed))
        .flatMap(
            ours ->
                best(aggregates, policy -> policy.startsWith(kind) && !policy.startsWith(proposed))
                    .map(
                        rival -> {
                          double[] own = samplesOf(ours, runs);
                          double[] other = samplesOf(rival, runs);
                          Estimate lead =
                              Estimate.of(
                                  IntStream.range(0, own.length)
                                      .mapToDouble(seed -> sign() * (own[seed] - other[seed]))
                                      .toArray());
                          return new Verdict(ours, rival, lead);
                        }));
  }

  private Optional<Aggregate> best(List<Aggregate> aggregates, Predicate<String> among) {
    return aggregates.stream()
        .filter(
            aggregate ->
                among.test(aggregate.policy()) && aggregate.estimates().containsKey(metric))
        .max(Comparator.comparingDouble(aggregate -> sign() * aggregate.get(metric).mean()));
  }

  private double[] samplesOf(Aggregate aggregate, List<Measurement> runs) {
    return runs.stream()
        .filter(run -> run.policy().equals(aggregate.policy()))
        .mapToDouble(run -> run.get(metric))
        .toArray();
  }

  private int sign() {
    return moreIsBetter ? 1 : -1;
  }
}
