package myrmex.etl.format.series.resample;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.etl.table.TableFile;

/** The unit of each metric, as a raw file's footer has it. That of plain numbers is empty. */
public final class MetricUnits {
  private static final String KEY = "myrmex.units";

  private record Use(String file, String unit) {}

  private MetricUnits() {}

  public static Map<String, String> footer(Map<String, String> unitByMetric) {
    return Map.of(
        KEY,
        new TreeMap<>(unitByMetric)
            .entrySet().stream()
                .limit(SampleTable.MOST_COLUMNS)
                .map(entry -> entry.getKey() + "\t" + entry.getValue())
                .collect(Collectors.joining("\n")));
  }

  /** Completes "the metric is ...". */
  public static String describe(String unit) {
    return unit.isEmpty() ? "a plain number" : "in " + unit;
  }

  /** Refuses files that give one metric in different units. */
  static void requireAlike(List<TableFile> files) {
    Map<String, Use> firsts = new HashMap<>();
    for (TableFile file : files) {
      for (String line : file.footer().getOrDefault(KEY, "").lines().toList()) {
        String[] parts = line.split("\t", 2);
        Use first = firsts.putIfAbsent(parts[0], new Use(file.source(), parts[1]));
        if (first != null && !first.unit().equals(parts[1])) {
          throw new BadInputException(
              "%s is %s in %s, and %s in %s.\nExport both in one unit, or give the two metrics names of their own."
                  .formatted(
                      parts[0],
                      describe(first.unit()),
                      first.file(),
                      describe(parts[1]),
                      file.source()));
        }
      }
    }
  }
}
