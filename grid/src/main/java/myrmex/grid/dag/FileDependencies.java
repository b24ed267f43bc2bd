package myrmex.grid.dag;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import myrmex.core.dag.DagBuilder;

/**
 * Turns what tasks read and write into the data of their dependencies. A file is known by its name
 * and its producer, since several tasks may write one name, each with its own size.
 */
final class FileDependencies {
  private final Map<String, Set<String>> inputs = new HashMap<>();
  private final Map<String, Map<String, Double>> outputs = new HashMap<>();
  private final List<Map.Entry<String, String>> dependencies = new ArrayList<>();

  void reads(String task, String file) {
    inputs.computeIfAbsent(task, name -> new LinkedHashSet<>()).add(file);
  }

  void writes(String task, String file, double bytes) {
    outputs.computeIfAbsent(task, name -> new LinkedHashMap<>()).put(file, bytes);
  }

  void dependency(String parent, String child) {
    dependencies.add(Map.entry(parent, child));
  }

  void addTo(DagBuilder dag) {
    for (Map.Entry<String, String> pair : dependencies) {
      Map<String, Double> written = outputs.getOrDefault(pair.getKey(), Map.of());
      Set<String> read = inputs.getOrDefault(pair.getValue(), Set.of());
      // A split or merge task has many files, so iterate over the smaller set.
      Set<String> fewer = read.size() < written.size() ? read : written.keySet();
      dag.dependency(
          pair.getKey(),
          pair.getValue(),
          fewer.stream()
              .filter(read::contains)
              .mapToDouble(file -> written.getOrDefault(file, 0.0))
              .sum());
    }
  }
}
