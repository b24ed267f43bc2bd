package myrmex.colony.estate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;

/**
 * How many times its capacity the sizes on a host may add up to, as it was typed.
 *
 * @param inOrder one ratio for all metrics, or one for each
 */
public record Overcommit(List<Double> inOrder, Map<String, Double> byMetric) {
  /** Each word is a ratio such as {@code 4} or {@code 4:1}, or each is {@code METRIC=RATIO}. */
  public static Overcommit parse(List<String> words) {
    List<Double> inOrder = new ArrayList<>();
    Map<String, Double> byMetric = new LinkedHashMap<>();
    for (String word : words) {
      int sign = word.indexOf('=');
      double ratio = ratioOf(word.substring(sign + 1), word);
      if (sign < 0) {
        inOrder.add(ratio);
      } else if (byMetric.put(word.substring(0, sign).strip().toLowerCase(Locale.ROOT), ratio)
          != null) {
        throw new BadInputException("--overcommit names a metric twice.");
      }
    }
    if (!inOrder.isEmpty() && !byMetric.isEmpty()) {
      throw new BadInputException(
          "--overcommit names the metric of some ratios only; name all, and write decimals with a point.");
    }
    return new Overcommit(inOrder, byMetric);
  }

  private static double ratioOf(String text, String word) {
    String[] parts = text.split(":", 2);
    double ratio;
    try {
      ratio =
          TypedNumber.parse(parts[0].strip())
              / (parts.length == 1 ? 1 : TypedNumber.parse(parts[1].strip()));
    } catch (NumberFormatException e) {
      ratio = Double.NaN;
    }
    if (!(ratio >= 0.01 && ratio <= 1000)) {
      throw new BadInputException(
          "--overcommit has %s; give a ratio from 0.01 to 1000, such as 1.5, 4:1 or vcpus=4."
              .formatted(BadInputException.quote(word)));
    }
    return ratio;
  }

  /**
   * The ratio of each metric that has one.
   *
   * @param listed the metrics that several ratios follow
   * @param sized those that a single ratio is for
   */
  public Map<String, Double> ratios(List<String> listed, List<String> sized) {
    Map<String, Double> ratios = new LinkedHashMap<>(byMetric);
    if (inOrder.size() == 1 && !sized.isEmpty()) {
      sized.forEach(metric -> ratios.put(metric, inOrder.get(0)));
    } else if (inOrder.size() == 1 || inOrder.size() == listed.size()) {
      for (int metric = 0; metric < listed.size(); metric++) {
        ratios.put(listed.get(metric), inOrder.get(metric % inOrder.size()));
      }
    } else if (!inOrder.isEmpty()) {
      throw new BadInputException(
          "--overcommit gives %d ratios for %s; give one for all, one for each, or METRIC=RATIO."
              .formatted(inOrder.size(), String.join(", ", listed)));
    }
    return ratios;
  }
}
