package myrmex.report.replay;

import java.util.List;
import myrmex.report.Words;

/** The policies whose waits are so long that they would flatten the other lines of a chart. */
record Outliers(List<String> policies) {
  /** Times the mean wait of the median policy, on the first size. */
  private static final double FACTOR = 4;

  static Outliers of(ReplayResult result) {
    double[] waits =
        result.policies().values().stream().mapToDouble(own -> own.meanWaitS()).sorted().toArray();
    double limit = FACTOR * waits[(waits.length - 1) / 2];
    return new Outliers(
        result.policies().entrySet().stream()
            .filter(policy -> limit > 0 && policy.getValue().meanWaitS() > limit)
            .map(policy -> policy.getKey())
            .toList());
  }

  boolean spares(String policy) {
    return !policies.contains(policy);
  }

  /** Empty, or a sentence and a space. */
  String caption() {
    return policies.isEmpty()
        ? ""
        : "Waits under %s are far longer, and not drawn. ".formatted(Words.list(policies));
  }
}
