package myrmex.colony.estate;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The hosts as the user describes them.
 *
 * @param file how messages name it; null for hosts of one size that no file describes
 * @param metrics those of the types' capacities
 * @param inventory every host, if the file names them
 * @param costColumn {@code cost} or {@code watts}; null if each host counts as 1
 * @param ignored the file's other columns
 */
public record HostTable(
    @Nullable String file,
    List<String> metrics,
    List<HostType> types,
    List<Estate.Host> inventory,
    @Nullable String costColumn,
    List<String> ignored) {
  /** As many hosts of one size as are needed. */
  public static HostTable identical(List<String> metrics, double[] capacity) {
    return new HostTable(
        null, metrics, Estate.identical(capacity).types(), List.of(), null, List.of());
  }

  public boolean isFromFile() {
    return file != null;
  }

  public double capacity(int type, String metric) {
    return types.get(type).capacity()[metrics.indexOf(metric)];
  }

  /** The types with only these metrics, each capacity times that metric's factor. */
  List<HostType> typesFor(List<String> chosen, double[] factors) {
    return IntStream.range(0, types.size())
        .mapToObj(
            type ->
                new HostType(
                    types.get(type).name(),
                    types.get(type).count(),
                    IntStream.range(0, chosen.size())
                        .mapToDouble(metric -> capacity(type, chosen.get(metric)) * factors[metric])
                        .toArray(),
                    types.get(type).cost()))
        .toList();
  }
}
