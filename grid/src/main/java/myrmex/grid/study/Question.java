package myrmex.grid.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a study asks: whether the proposed policy beats all its rivals in one figure.
 *
 * @param proposed a policy whose name only starts with this is a variant, and no rival
 * @param bestVariant whether the best of the variants stands for the proposed policy
 * @param rivalKinds the rivals whose names start with one of these get a verdict of their own
 */
public record Question(
    String proposed,
    boolean bestVariant,
    String figure,
    boolean moreIsBetter,
    List<String> rivalKinds) {
  /** With all rivals as one kind. */
  public Question(String proposed, boolean bestVariant, String figure, boolean moreIsBetter) {
    this(proposed, bestVariant, figure, moreIsBetter, List.of(""));
  }

  /**
   * One for each kind of rival, and each set of conditions under which both sides have the figure.
   */
  public List<Verdict> verdictsOn(List<Measurement> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(Measurement::conditions, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(alike -> rivalKinds.stream().flatMap(kind -> verdictOn(alike, kind).stream()))
        .toList();
  }

  private Optional<Verdict> verdictOn(List<Measurement> runs, String kind) {
    List<Finding> findings = Finding.of(runs);
    return best(
            findings, policy -> bestVariant ? policy.startsWith(proposed) : policy.equals(proposed))
        .flatMap(
            ours ->
                best(findings, policy -> policy.startsWith(kind) && !policy.startsWith(proposed))
                    .map(
                        rival -> {
                          double[] own = figuresOf(ours, runs);
                          double[] other = figuresOf(rival, runs);
                          Estimate lead =
                              Estimate.of(
                                  IntStream.range(0, own.length)
                                      .mapToDouble(seed -> sign() * (own[seed] - other[seed]))
                                      .toArray());
                          return new Verdict(ours, rival, lead);
                        }));
  }

  private Optional<Finding> best(List<Finding> findings, Predicate<String> among) {
    return findings.stream()
        .filter(finding -> among.test(finding.policy()) && finding.figures().containsKey(figure))
        .max(Comparator.comparingDouble(finding -> sign() * finding.get(figure).mean()));
  }

  private double[] figuresOf(Finding finding, List<Measurement> runs) {
    return runs.stream()
        .filter(run -> run.policy().equals(finding.policy()))
        .mapToDouble(run -> run.get(figure))
        .toArray();
  }

  private int sign() {
    return moreIsBetter ? 1 : -1;
  }
}
