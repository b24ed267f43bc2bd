package myrmex.core.dag;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** Collects tasks and dependencies in any order, and checks that they make a workflow. */
public final class DagBuilder {
  private static final int MOST_DEPENDENCIES = 1_000_000;

  private final String file;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();
  private final List<double[]> costs = new ArrayList<>();
  private final Map<String, Map<String, Double>> incoming = new LinkedHashMap<>();
  private int dependencies;
  private boolean matrix;

  /** Messages call the workflow {@code file}. */
  public DagBuilder(String file) {
    this.file = file;
  }

  /** Adds a task that takes so many seconds at speed 1. */
  public DagBuilder task(String name, double seconds) {
    return add(name, seconds);
  }

  /** Adds a row of a cost matrix: the task's seconds on each resource. */
  public DagBuilder matrixRow(String name, double... seconds) {
    matrix = true;
    return add(name, seconds.clone());
  }

  private DagBuilder add(String name, double... seconds) {
    if (numbers.putIfAbsent(name, costs.size()) != null) {
      throw fault("two tasks are called %s; give each its own id.", name);
    }
    if (seconds.length == 0 || (!costs.isEmpty() && seconds.length != costs.get(0).length)) {
      throw fault("task %s needs one cost for each resource, as every task does.", name);
    }
    if (costs.size() == Dag.MOST_TASKS) {
      throw fault("it has more than 100,000 tasks, which is the limit.");
    }
    costs.add(seconds);
    return this;
  }

  /** If a dependency is given twice, the larger amount of data counts. */
  public DagBuilder dependency(String parent, String child, double data) {
    Map<String, Double> parents = incoming.computeIfAbsent(child, name -> new LinkedHashMap<>());
    if (!parents.containsKey(parent) && ++dependencies > MOST_DEPENDENCIES) {
      throw fault("it has more than 1,000,000 dependencies, which is the limit.");
    }
    parents.merge(parent, data, Math::max);
    return this;
  }

  /** Refuses a cycle, and a dependency of a task that was never added. */
  public Dag build() {
    if (costs.isEmpty()) {
      throw fault("it has no tasks.");
    }
    incoming.forEach(
        (child, parents) ->
            parents
                .keySet()
                .forEach(
                    parent -> {
                      if (!numbers.containsKey(parent)) {
                        throw fault(
                            "task %s has the parent %s, and there is no such task.", child, parent);
                      }
                      if (!numbers.containsKey(child)) {
                        throw fault(
                            "task %s has the child %s, and there is no such task.", parent, child);
                      }
                    }));
    String[] names = numbers.keySet().toArray(String[]::new);
    int[][] parents = new int[names.length][];
    double[][] data = new double[names.length][];
    for (int task = 0; task < names.length; task++) {
      Map<String, Double> from = incoming.getOrDefault(names[task], Map.of());
      parents[task] =
          from.keySet().stream()
              .mapToInt(name -> Objects.requireNonNull(numbers.get(name)))
              .toArray();
      data[task] = from.values().stream().mapToDouble(Double::doubleValue).toArray();
    }
    Dag dag = new Dag(names, costs.toArray(double[][]::new), parents, data, matrix);
    if (dag.order().length < dag.size()) {
      throw new BadInputException(
          "%s: the tasks form a cycle: %s. Remove one of its dependencies."
              .formatted(file, cycleIn(dag)));
    }
    return dag;
  }

  /** Every task that could not be sorted has such a parent, so a walk up those ends in a cycle. */
  private static String cycleIn(Dag dag) {
    boolean[] sorted = new boolean[dag.size()];
    Arrays.stream(dag.order()).forEach(task -> sorted[task] = true);
    Set<Integer> visited = new LinkedHashSet<>();
    int task = ArrayUtils.indexOf(sorted, false);
    while (visited.add(task)) {
      task =
          Arrays.stream(dag.parents(task))
              .filter(parent -> !sorted[parent])
              .findFirst()
              .orElseThrow();
    }
    List<Integer> walk = new ArrayList<>(visited);
    List<Integer> cycle = new ArrayList<>(walk.subList(walk.indexOf(task), walk.size()));
    cycle.add(task);
    Collections.reverse(cycle);
    return StringUtils.abbreviateMiddle(
        cycle.stream()
            .map(each -> BadInputException.quote(dag.name(each)))
            .collect(Collectors.joining(" -> ")),
        " ... ",
        300);
  }

  /** An error about the workflow. The names are quoted, and fill the form's {@code %s}. */
  public BadInputException fault(String form, String... names) {
    return new BadInputException(
        file + ": " + form.formatted(Arrays.stream(names).map(BadInputException::quote).toArray()));
  }
}
