package myrmex.learning.thermal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Least squares on load and inlet temperature for all servers, and an offset and a slope of load
 * for what that leaves of each.
 */
final class LinearFit {
  /** It keeps the line of a server that barely varies near the pooled one. */
  private static final double SERVER_RIDGE = 5;

  private static final double POOLED_RIDGE = 1e-3;

  private final RealVector pooled;
  private final Map<Integer, RealVector> servers = new HashMap<>();

  LinearFit(List<Sample> samples, Sensor sensor) {
    this.pooled =
        ridge(samples, LinearFit::shared, sample -> sensor.of(sample.measured()), POOLED_RIDGE);
    samples.stream()
        .collect(Collectors.groupingBy(Sample::server))
        .forEach(
            (server, own) ->
                servers.put(
                    server,
                    ridge(
                        own,
                        LinearFit::own,
                        sample -> sensor.of(sample.measured()) - pooled(sample),
                        SERVER_RIDGE)));
  }

  private static RealVector shared(Sample sample) {
    return own(sample).append(sample.inletC());
  }

  private static RealVector own(Sample sample) {
    return new ArrayRealVector(new double[] {1, sample.loads().now()});
  }

  private static RealVector ridge(
      List<Sample> samples,
      Function<Sample, RealVector> inputs,
      ToDoubleFunction<Sample> value,
      double penalty) {
    int width = inputs.apply(samples.get(0)).getDimension();
    RealMatrix squares = MatrixUtils.createRealIdentityMatrix(width).scalarMultiply(penalty);
    RealVector products = new ArrayRealVector(width);
    for (Sample sample : samples) {
      RealVector row = inputs.apply(sample);
      squares = squares.add(row.outerProduct(row));
      products.combineToSelf(1, value.applyAsDouble(sample), row);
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
