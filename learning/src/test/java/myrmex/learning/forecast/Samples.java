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
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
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
        design == Design.FULL ? List.of("user") : List.of());
  }

  /** A forecaster whose network has small random weights, so that every input counts. */
  public static Forecaster untrained(Design design, List<Curve> curves) {
    Encoding encoding = Encoding.of(inputs(design), curves);
    Random random = new Random(1);
    Lstm network =
        new Lstm(
            layer(encoding.width() / encoding.stepsPerRow(), 3, random),
            layer(5, 8, random),
            layer(2, 1, random));
    return new Forecaster(
        encoding,
        HOLDOUT,
        ONE_CLUSTER,
        network,
        List.of(network),
        Calibration.of(encoding, network, curves));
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
