package myrmex.learning.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import myrmex.core.Curve;

/**
 * How {@link Traits} become a vector within -1 and 1. Level and variation have no bounds, so each
 * becomes x / (|x| + usual), with the sample's usual value. The others stay as they are:
 * standardising would blow up the noise of a trait that no curve has.
 */
public record Profiling(double usualLevel, double usualVariation) implements Embedding {
  /** A centroid as a person reads it. */
  public record Behaviour(String description, Traits traits) {}

  /** From a sample of at least one curve. */
  static Profiling of(List<Traits> sample) {
    return new Profiling(usual(sample, Traits::level), usual(sample, Traits::variation));
  }

  /** The mean magnitude without the largest 1%. The median of a mostly idle fleet is about 0. */
  private static double usual(List<Traits> sample, ToDoubleFunction<Traits> trait) {
    double[] sorted = sample.stream().mapToDouble(trait).map(Math::abs).sorted().toArray();
    double mean =
        Arrays.stream(sorted, 0, sorted.length - sorted.length / 100).average().orElseThrow();
    return mean > 0 ? mean : 1;
  }

  @Override
  public Basis basis() {
    return Basis.BEHAVIOUR;
  }

  @Override
  public int points() {
    return Traits.NAMES.size();
  }

  @Override
  public Curve partOf(Curve curve) {
    return Traits.recent(curve);
  }

  @Override
  public double[] vectorOf(Curve curve) {
    return vectorOf(Traits.of(curve));
  }

  double[] vectorOf(Traits traits) {
    double[] vector = traits.values();
    vector[0] = bounded(traits.level(), usualLevel);
    vector[1] = bounded(traits.variation(), usualVariation);
    return vector;
  }

  /** The traits that have this vector, and words for them. */
  Behaviour behaviourOf(double[] vector) {
    double[] values = vector.clone();
    values[0] = unbounded(vector[0], usualLevel);
    values[1] = unbounded(vector[1], usualVariation);
    Traits traits = Traits.ofValues(values);
    return new Behaviour(describe(traits), traits);
  }

  private static double bounded(double value, double usual) {
    return value / (Math.abs(value) + usual);
  }

  private static double unbounded(double share, double usual) {
    return usual * share / Math.max(1 - Math.abs(share), Math.ulp(1.0));
  }

  private String describe(Traits traits) {
    List<String> words = new ArrayList<>();
    double level = traits.level() / usualLevel;
    words.add(level < 0.5 ? "low" : level > 1.5 ? "high" : "medium");
    if (traits.unchanged() >= 0.9 && traits.burstiness() < 0.4) {
      words.add("flat");
    } else {
      if (traits.unchanged() >= 0.5) {
        words.add("often unchanged");
      }
      if (traits.variation() < 0.1) {
        words.add("steady");
      }
      if (traits.burstiness() >= 0.4) {
        words.add("bursty");
      } else {
        words.add(traits.smoothness() >= 0.6 ? "smooth" : "noisy");
      }
    }
    if (traits.hourly() >= 0.2) {
      words.add("hourly cycle");
    }
    if (traits.daily() >= 0.2) {
      words.add("daily cycle");
    }
    return String.join(", ", words);
  }
}
