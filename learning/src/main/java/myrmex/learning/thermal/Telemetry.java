package myrmex.learning.thermal;

import java.io.IOException;
import java.util.function.Consumer;
import myrmex.core.Curve;

/**
 * Curves with the metrics of {@link Sensor}, and perhaps {@link #CORES} after them, one for each
 * server. They are read several times, and never held.
 */
@FunctionalInterface
public interface Telemetry {
  /** A server's highest value of this metric is taken as its number of cores. */
  String CORES = "cores";

  void scan(Consumer<Curve> sink) throws IOException;
}
