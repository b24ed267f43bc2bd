package myrmex.queue.usage;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The part of the cluster that a user, an account or a queue took.
 *
 * @param name empty for the runs that the log gives none
 */
public record Share(String name, Consumption consumption) {
  /** The most core-hours first. */
  static List<Share> ranked(Map<String, Consumption> groups) {
    return groups.entrySet().stream()
        .map(group -> new Share(group.getKey(), group.getValue()))
        .sorted(
            Comparator.comparingDouble((Share share) -> -share.consumption().coreHours())
                .thenComparing(Share::name))
        .toList();
  }

  static List<String> namesOf(List<Share> shares) {
    return shares.stream().map(Share::name).toList();
  }

  static List<Share> renamed(List<Share> shares, UnaryOperator<String> names) {
    return shares.stream()
        .map(share -> new Share(names.apply(share.name()), share.consumption()))
        .toList();
  }
}
