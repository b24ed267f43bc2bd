package myrmex.jobs.forecast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import myrmex.learning.forecast.Design;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.Setup;
import org.apache.commons.math3.util.MathArrays;

/** The absolute errors on the test part, and the keys under which the tasks add them up. */
final class Scores {
  private static final String CLUSTER = "cluster/";
  private static final String KIND = "kind/";
  // A cluster's figures: these two counts, and then each method's errors.
  private static final int CURVES = 0;
  private static final int POINTS = 1;
  private static final int ERRORS = 2;

  /** Mean absolute errors, by the methods' names. */
  record Score(long curves, long points, Map<String, Double> mae) {
    double of(Method method) {
      return Objects.requireNonNull(mae.get(method.toString()));
    }
  }

  private final List<Method> methods;
  private final Map<Integer, double[]> sums = new TreeMap<>();
  private final Set<String> kinds = new TreeSet<>();

  Scores(Design design) {
    methods = Method.of(design);
  }

  /** On the map side: the figures of one curve. */
  static void tally(
      Setup.Split split, Map<Method, double[]> forecasts, BiConsumer<String, double[]> add) {
    double[] figures = new double[ERRORS + Method.values().length];
    figures[CURVES] = 1;
    figures[POINTS] = split.curve().size() - split.known();
    forecasts.forEach(
        (method, values) ->
            figures[place(method)] =
                IntStream.range(0, values.length)
                    .mapToDouble(i -> Math.abs(values[i] - split.curve().value(split.known() + i)))
                    .sum());
    add.accept(CLUSTER + split.cluster(), figures);
    add.accept(KIND + split.curve().kind(), new double[0]);
  }

  private static int place(Method method) {
    return ERRORS + List.of(Method.values()).indexOf(method);
  }

  /** In the driver: the sums of one key. */
  void take(String key, double[] figures) {
    if (key.startsWith(KIND)) {
      kinds.add(key.substring(KIND.length()));
    } else {
      sums.put(Integer.valueOf(key.substring(CLUSTER.length())), figures);
    }
  }

  List<Method> methods() {
    return methods;
  }

  /** The kinds of series that were scored. */
  Set<String> kinds() {
    return kinds;
  }

  Score overall() {
    return scoreOf(sums.values().stream().reduce(MathArrays::ebeAdd).orElseThrow());
  }

  Map<Integer, Score> byCluster() {
    Map<Integer, Score> scores = new TreeMap<>();
    sums.forEach((cluster, figures) -> scores.put(cluster, scoreOf(figures)));
    return scores;
  }

  private Score scoreOf(double[] figures) {
    Map<String, Double> mae = new LinkedHashMap<>();
    methods.forEach(method -> mae.put(method.toString(), figures[place(method)] / figures[POINTS]));
    return new Score((long) figures[CURVES], (long) figures[POINTS], mae);
  }
}
