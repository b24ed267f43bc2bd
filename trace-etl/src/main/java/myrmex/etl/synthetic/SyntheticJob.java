package myrmex.etl.synthetic;

import java.util.Random;

/** What the tasks of one job have in common. */
record SyntheticJob(
    long id,
    String user,
    String name,
    int schedulingClass,
    int priority,
    double cpuRequest,
    double memoryRequest,
    double diskRequest,
    Curve curve,
    long curveSeed) {
  /** The memory that a task uses at this share of its CPU request. */
  double memoryAt(double level, Random random) {
    return memoryRequest * (0.45 + 0.35 * level + 0.02 * random.nextDouble());
  }
}
