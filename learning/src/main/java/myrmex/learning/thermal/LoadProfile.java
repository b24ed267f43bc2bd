package myrmex.learning.thermal;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** One server's median readings in each band of load at which it was seen. */
record LoadProfile(String server, NavigableMap<Integer, Band> bands) {
  /** Band b is the load b / BANDS, give or take half a band. */
  static final int BANDS = 20;

  private static final int FEWEST_POINTS = 6;

  /** A CPU's temperature lags its load, so a point counts only this near its recent load. */
  private static final double SETTLED = 0.1;

  record Band(int points, double inletC, ThermalState heat) {
    /** As it would be at another inlet temperature. */
    ThermalState at(double otherInletC, InletEffect effect) {
      double warmer = otherInletC - inletC;
      return new ThermalState(
          heat.powerW() + effect.wattsPerC() * warmer,
          heat.tempC() + effect.degreesPerC() * warmer);
    }
  }

  static LoadProfile measured(String server, List<Sample> samples) {
    NavigableMap<Integer, Band> bands = new TreeMap<>();
    samples.stream()
        .filter(Sample::isComplete)
        .filter(sample -> Math.abs(sample.loads().now() - sample.loads().recent()) <= SETTLED)
        .collect(Collectors.groupingBy(sample -> (int) Math.round(BANDS * sample.loads().now())))
        .forEach(
            (band, points) -> {
              if (points.size() >= FEWEST_POINTS) {
                ThermalState heat =
                    new ThermalState(
                        median(points, point -> point.measured().powerW()),
                        median(points, point -> point.measured().tempC()));
                bands.put(band, new Band(points.size(), median(points, Sample::inletC), heat));
              }
            });
    return new LoadProfile(server, bands);
  }

  /** The model's steady state, at the loads within the range that the server was learned from. */
  static LoadProfile modelled(ThermalModel model, ServerModel server) {
    NavigableMap<Integer, Band> bands = new TreeMap<>();
    for (int band = (int) Math.round(BANDS * server.leastLoad());
        band <= Math.round(BANDS * server.mostLoad());
        band++) {
      bands.put(
          band,
          new Band(1, server.inletC(), model.steadyState(server, (double) band / BANDS, 0.5)));
    }
    return new LoadProfile(server.name(), bands);
  }

  static double cpuPct(int band) {
    return 100.0 * band / BANDS;
  }

  private static double median(List<Sample> points, ToDoubleFunction<Sample> reading) {
    return StatUtils.percentile(points.stream().mapToDouble(reading).toArray(), 50);
  }
}
