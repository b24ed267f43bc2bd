package myrmex.learning.room;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;

/**
 * The assumed coefficient of performance (COP) of the cooling: the watts of heat that one watt
 * removes from a rack, by the mean temperature of that rack's CPUs. It is linear between its
 * points, and constant beyond them.
 *
 * @param points in order of temperature
 */
public record CoolingCurve(List<Point> points) implements Serializable {
  private static final String TEMP = "rack_temp_c";
  private static final String COP = "cop";

  /** The coefficient of performance at one temperature. */
  public record Point(double rackTempC, double cop) implements Serializable {}

  /** Reads CSV with the columns {@code rack_temp_c} and {@code cop}. */
  public static CoolingCurve read(InputStream in, String file) throws IOException {
    Map<Double, Point> points = new TreeMap<>();
    try (TextTable table = TextTable.open(in, file, List.of(TEMP, COP))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        Point point = new Point(row.number(TEMP), row.number(COP));
        if (point.rackTempC() < 0 || point.rackTempC() > 125) {
          throw row.outOfRange(TEMP, "from 0 to 125 degrees Celsius");
        }
        if (point.cop() < 0.1 || point.cop() > 100) {
          throw row.outOfRange(COP, "from 0.1 to 100");
        }
        if (points.put(point.rackTempC(), point) != null) {
          throw row.fault("an earlier row has the same " + TEMP + "; keep one of them.");
        }
      }
    }
    if (points.isEmpty()) {
      throw new BadInputException(
          file + " has no rows; give at least one rack_temp_c with its cop.");
    }
    return new CoolingCurve(List.copyOf(points.values()));
  }

  /** The watts of cooling for each watt that a rack of this temperature draws. */
  public double overhead(double rackTempC) {
    Point below = points.get(0);
    for (Point above : points) {
      if (rackTempC < above.rackTempC()) {
        double share =
            rackTempC <= below.rackTempC()
                ? 0
                : (rackTempC - below.rackTempC()) / (above.rackTempC() - below.rackTempC());
        return 1 / (below.cop() + share * (above.cop() - below.cop()));
      }
      below = above;
    }
    return 1 / below.cop();
  }
}
