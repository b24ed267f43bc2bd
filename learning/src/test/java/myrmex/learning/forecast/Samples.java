package myrmex.learning.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import myrmex.learning.cluster.Shaping;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Inputs;

/** Synthetic curves, and small models for them. */
public final class Samples {
  public static final Holdout HOLDOUT = new Holdout(0.2);
  public static final Clusters ONE_CLUSTER =
      new Clusters("cpu", new Shaping(4, Scaling.STANDARD), List.of(new double[4]));

  private Samples() {}

  /** An hourly spike on noise, with a second metric, a label, and a gap. */
  public static Curve spiky(int seed, int points, double unit) {
    Random random = new Random(seed);
    long[] times = LongStream.range(0, points).map(i -> 300 * (i < 30 ? i : i + 5)).toArray();
    double[] cpu =
        Arrays.stream(times)
            .mapToDouble(time -> unit * (20 + random.nextGaussian() + (time % 3600 == 0 ? 15 : 0)))
            .toArray();
    double[] memory =
        IntStream.range(0, points)
            .mapToDouble(i -> i % 17 == 0 ? Double.NaN : random.nextDouble())
            .toArray();
    return new Curve(
        "c" + seed,
        "given",
        Map.of("user", "u" + seed % 3),
        300,
        times,
        new double[][] {cpu, memory});
  }

  public static List<Curve> spiky(int curves, double unit) {
    return IntStream.range(0, curves).mapToObj(seed -> spiky(seed, 120, unit)).toList();
  }

  public static Inputs inputs(Design design) {
    return new Inputs(
        design,
        List.of("cpu", "memory"),
        design == Design.FULL,
        design == Design.FULL ? List.of("user") : List.of(),
        List.of(),
        false);
  }

  /** For these curves, twelve steps ahead. */
  public static Features features(Inputs inputs, List<Curve> curves) {
    int steps = curves.stream().mapToInt(Curve::span).max().orElseThrow();
    return Features.of(Encoding.of(inputs, curves), steps, 12);
  }

  /** A forecaster with small random weights, so that every input counts. */
  public static DirectForecaster untrained(Inputs inputs, List<Curve> curves) {
    Features features = features(inputs, curves);
    Encoding encoding = features.encoding();
    Candidates candidates = new Candidates(features);
    int width = candidates.row().length;
    Random random = new Random(1);
    Network network =
        new Network(
            new Lstm(
                layer(encoding.width() / encoding.stepsPerRow(), 3, random),
                layer(5, 8, random),
                layer(2, 4, random)),
            layer(width, 4, random),
            layer(4, 4, random),
            layer(4, new Mixture(candidates.size()).outputs(), random));
    double[] ridge =
        random.ints(width + encoding.width() + 1, -8, 9).mapToDouble(i -> i / 256.0).toArray();
    Trees.Tree stump = new Trees.Tree(new int[] {0}, new float[] {-1}, new float[] {0.25f, -0.5f});
    return new DirectForecaster(
        features,
        new CurveSplitter(inputs, HOLDOUT, null, ONE_CLUSTER),
        network,
        Map.of(),
        new Baselines(ridge, new Trees(List.of(stump))),
        new DirectForecaster.Choice(Method.BLEND, List.of(0.75)),
        Intervals.of(List.of()),
        0);
  }

  public static DirectForecaster untrained(Design design, List<Curve> curves) {
    return untrained(inputs(design), curves);
  }

  private static Lstm.Layer layer(int inputs, int outputs, Random random) {
    float[][] rows = new float[inputs + 1][outputs];
    for (float[] row : rows) {
      for (int i = 0; i < outputs; i++) {
        row[i] = (random.nextInt(64) - 28) / (inputs > 10 ? 256f : 32f);
      }
    }
    return new Lstm.Layer(Arrays.copyOf(rows, inputs), rows[inputs]);
  }

  /** The curve with its metrics changed at some points. */
  public static Curve changed(Curve curve, int from, int to) {
    Curve copy = curve.slice(0, curve.size());
    for (double[] metric : copy.values()) {
      Arrays.fill(metric, from, to, 77);
    }
    return copy;
  }
}
