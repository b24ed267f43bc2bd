package myrmex.learning.thermal;

import java.util.DoubleSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.core.Curve;

/**
 * How the room's air warms and cools, as the mean change of all inlets from step to step. Unlike
 * their mean, that does not jump when a server in a warm corner starts or stops reporting.
 */
final class RoomAir {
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

  /** From its coolest to its warmest between two times, in degrees. */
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
