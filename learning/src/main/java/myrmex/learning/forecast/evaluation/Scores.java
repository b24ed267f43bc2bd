package myrmex.learning.forecast.evaluation;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import myrmex.learning.Tally;
import myrmex.learning.forecast.features.Design;
import org.apache.commons.math3.util.MathArrays;

/** Each method's mean absolute error one step ahead on the test part, in all and by cluster. */
public final class Scores {
  // A cluster's figures: these two counts, and then each method's sum of errors.
  private static final int CURVES = 0;
  private static final int POINTS = 1;
  private static final int ERRORS = 2;

  /** What a figure of the tally is about. */
  public sealed interface Key extends Serializable {}

  private record OfCluster(int cluster) implements Key {}

  private record OfKind(String kind) implements Key {}

  /** The errors on so many curves and points. */
  public record Score(long curves, long points, Map<Method, Double> mae) {}

  private final List<Method> methods;
  private final Map<Integer, double[]> sums = new TreeMap<>();
  private final Set<String> kinds = new TreeSet<>();

  public Scores(Design design) {
    methods = Method.of(design);
  }

  /** Adds the figures of one curve to a tally. */
  public static void tally(OneStepForecasts forecasts, Tally<Key> tally) {
    double[] figures = new double[ERRORS + Method.values().length];
    figures[CURVES] = 1;
    figures[POINTS] = forecasts.points();
    for (Method method : Method.values()) {
      figures[place(method)] = forecasts.sumOfAbsoluteErrors(method);
    }
    tally.add(new OfCluster(forecasts.split().cluster()), figures);
    tally.add(new OfKind(forecasts.split().curve().kind()));
  }

  private static int place(Method method) {
    return ERRORS + List.of(Method.values()).indexOf(method);
  }

  /** Takes the totals of one key of the tally. */
  public void take(Key key, double[] totals) {
    if (key instanceof OfCluster of) {
      sums.put(of.cluster(), totals);
    } else if (key instanceof OfKind of) {
      kinds.add(of.kind());
    }
  }

  /** The kinds of series that were scored. */
  public Set<String> kinds() {
    return kinds;
  }

  public Score overall() {
    return scoreOf(sums.values().stream().reduce(MathArrays::ebeAdd).orElseThrow());
  }

  public Map<Integer, Score> byCluster() {
    Map<Integer, Score> scores = new TreeMap<>();
    sums.forEach((cluster, figures) -> scores.put(cluster, scoreOf(figures)));
    return scores;
  }

  private Score scoreOf(double[] figures) {
    Map<Method, Double> mae = new EnumMap<>(Method.class);
    methods.forEach(method -> mae.put(method, figures[place(method)] / figures[POINTS]));
    return new Score((long) figures[CURVES], (long) figures[POINTS], mae);
  }
}
