package myrmex.etl.format.google;

import java.util.Random;
import myrmex.etl.synthetic.CurveShape;

/** What the tasks of one job have in common. */
public record SyntheticJob(
    long id,
    String user,
    String name,
    int schedulingClass,
    int priority,
    double cpuRequest,
    double memoryRequest,
    double diskRequest,
    CurveShape curve,
    long curveSeed) {
  /** The memory that a task uses at this share of its CPU request. */
  public double memoryAt(double level, Random random) {
    return memoryRequest * (0.45 + 0.35 * level + 0.02 * random.nextDouble());
  }
}
