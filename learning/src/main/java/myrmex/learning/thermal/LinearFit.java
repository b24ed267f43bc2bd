package myrmex.learning.thermal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The linear baselines. A pooled ridge regression on load and inlet temperature fits all servers,
 * and one on load for each server fits that server's residuals.
 */
final class LinearFit {
  /** It keeps the line of a server that barely varies near the pooled one. */
  private static final double SERVER_RIDGE = 5;

  private static final double POOLED_RIDGE = 1e-3;

  /**
   * Absolute error is minimised by iteratively reweighted least squares, with weights 1 / |error|.
   */
  private static final int REWEIGHTINGS = 8;

  private static final double SMALLEST_ERROR = 0.1;

  private record Weighted(Sample sample, double weight) {}

  private final int reweightings;
  private final RealVector pooled;
  private final Map<Integer, RealVector> servers = new HashMap<>();

  private LinearFit(List<Weighted> points, Sensor sensor, int reweightings) {
    this.reweightings = reweightings;
    this.pooled =
        line(points, LinearFit::shared, sample -> sensor.of(sample.measured()), POOLED_RIDGE);
    points.stream()
        .collect(Collectors.groupingBy(point -> point.sample().server()))
        .forEach(
            (server, own) ->
                servers.put(
                    server,
                    line(
                        own,
                        LinearFit::own,
                        sample -> sensor.of(sample.measured()) - pooled(sample),
                        SERVER_RIDGE)));
  }

  /** By least squares, with equal weights. */
  static LinearFit plain(List<Sample> samples, Sensor sensor) {
    return new LinearFit(
        samples.stream().map(sample -> new Weighted(sample, 1)).toList(), sensor, 0);
  }

  /** As the network is trained: on absolute error, and by {@link RecencyWeighting}. */
  static LinearFit recent(List<Sample> samples, Sensor sensor) {
    List<Sample> byAge = RecencyWeighting.latestFirst(samples);
    return new LinearFit(
        IntStream.range(0, byAge.size())
            .mapToObj(
                i ->
                    new Weighted(
                        byAge.get(i), RecencyWeighting.weightOf((double) i / byAge.size())))
            .toList(),
        sensor,
        REWEIGHTINGS);
  }

  private static RealVector shared(Sample sample) {
    return own(sample).append(sample.inletC());
  }

  private static RealVector own(Sample sample) {
    return new ArrayRealVector(new double[] {1, sample.loads().now()});
  }

  private RealVector line(
      List<Weighted> points,
      Function<Sample, RealVector> inputs,
      ToDoubleFunction<Sample> value,
      double penalty) {
    double[][] rows =
        points.stream()
            .map(point -> inputs.apply(point.sample()).toArray())
            .toArray(double[][]::new);
    double[] values = points.stream().map(Weighted::sample).mapToDouble(value).toArray();
    double[] weights = points.stream().mapToDouble(Weighted::weight).toArray();
    RealVector line = ridge(rows, values, weights, penalty);
    for (int round = 0; round < reweightings; round++) {
      RealVector last = line;
      Arrays.setAll(
          weights,
          i ->
              points.get(i).weight()
                  / Math.max(
                      SMALLEST_ERROR,
                      Math.abs(values[i] - last.dotProduct(new ArrayRealVector(rows[i], false)))));
      line = ridge(rows, values, weights, penalty);
    }
    return line;
  }

  /** Solves (X'WX + penalty * mean(W) * I) b = X'Wy. */
  private static RealVector ridge(
      double[][] rows, double[] values, double[] weights, double penalty) {
    int width = rows[0].length;
    RealMatrix squares =
        MatrixUtils.createRealIdentityMatrix(width)
            .scalarMultiply(penalty * StatUtils.mean(weights));
    RealVector products = new ArrayRealVector(width);
    for (int i = 0; i < rows.length; i++) {
      for (int a = 0; a < width; a++) {
        products.addToEntry(a, weights[i] * rows[i][a] * values[i]);
        for (int b = 0; b < width; b++) {
          squares.addToEntry(a, b, weights[i] * (rows[i][a] * rows[i][b]));
        }
      }
    }
    return new CholeskyDecomposition(squares).getSolver().solve(products);
  }

  double pooled(Sample sample) {
    return pooled.dotProduct(shared(sample));
  }

  /** A server without samples gets the pooled fit. */
  double perServer(Sample sample) {
    RealVector line = servers.get(sample.server());
    return pooled(sample) + (line == null ? 0 : line.dotProduct(own(sample)));
  }
}
