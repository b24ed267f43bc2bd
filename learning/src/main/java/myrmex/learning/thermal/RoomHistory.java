package myrmex.learning.thermal;

import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The whole room's air and load at each time. A server enters as its departure from its own mean,
 * so that neither jumps when one in a warm corner starts or stops reporting.
 */
final class RoomHistory {
  private static final class Sums {
    int servers;
    double inletC;
    double load;
  }

  private final NavigableMap<Long, Sums> byTime = new TreeMap<>();

  /** Takes all the samples of one server. */
  void add(List<Sample> server) {
    double meanInletC = meanInletC(server);
    double meanLoad = server.stream().mapToDouble(one -> one.loads().now()).average().orElse(0);
    for (Sample sample : server) {
      Sums sums = byTime.computeIfAbsent(sample.time(), time -> new Sums());
      sums.servers++;
      sums.inletC += sample.inletC() - meanInletC;
      sums.load += sample.loads().now() - meanLoad;
    }
  }

  static double meanInletC(List<Sample> server) {
    return server.stream().mapToDouble(Sample::inletC).average().orElse(0);
  }

  /** The mean departure of the other servers' inlets at this sample's time; NaN if it is alone. */
  double otherInletsC(Sample sample, double ownMeanC) {
    Sums sums = at(sample);
    return sums.servers < 2
        ? Double.NaN
        : (sums.inletC - (sample.inletC() - ownMeanC)) / (sums.servers - 1);
  }

  /** The mean departure of all loads at this sample's time. */
  double load(Sample sample) {
    Sums sums = at(sample);
    return sums.load / sums.servers;
  }

  private Sums at(Sample sample) {
    return Objects.requireNonNull(byTime.get(sample.time()));
  }

  /** From the 5th to the 95th percentile of the room's air. */
  double swingC() {
    double[] air = byTime.values().stream().mapToDouble(at -> at.inletC / at.servers).toArray();
    return StatUtils.percentile(air, 95) - StatUtils.percentile(air, 5);
  }

  long spanSeconds() {
    return byTime.lastKey() - byTime.firstKey();
  }

  /** How much of the span lies before this sample: at least 0, and under 1. */
  double progress(Sample sample) {
    return (sample.time() - byTime.firstKey()) / (spanSeconds() + 1.0);
  }
}
