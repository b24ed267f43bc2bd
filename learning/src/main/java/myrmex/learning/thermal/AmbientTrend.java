package myrmex.learning.thermal;

import java.util.DoubleSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.core.Curve;

/**
 * The trend of the room's air temperature: the sum over time of the inlets' mean change in each
 * step. Unlike the mean of the inlets, it does not jump when a server in a warm corner starts or
 * stops reporting.
 */
final class AmbientTrend {
  private final NavigableMap<Long, DoubleSummaryStatistics> changes = new TreeMap<>();

  void add(Curve server) {
    double[] inlet = Sensor.INLET_TEMP_C.readings(server);
    for (int point = 1; point < server.size(); point++) {
      if (server.times()[point] - server.times()[point - 1] == server.stepSeconds()
          && Sensor.INLET_TEMP_C.isPossible(inlet[point - 1])
          && Sensor.INLET_TEMP_C.isPossible(inlet[point])) {
        changes
            .computeIfAbsent(server.times()[point], time -> new DoubleSummaryStatistics())
            .accept(inlet[point] - inlet[point - 1]);
      }
    }
  }

  /** Its maximum minus its minimum between two times, in degrees. */
  double swing(long from, long to) {
    DoubleSummaryStatistics levels = new DoubleSummaryStatistics();
    double level = 0;
    levels.accept(level);
    for (DoubleSummaryStatistics change : changes.subMap(from, false, to, true).values()) {
      level += change.getAverage();
      levels.accept(level);
    }
    return levels.getMax() - levels.getMin();
  }
}
