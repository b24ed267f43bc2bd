package myrmex.jobs.cluster;

import myrmex.core.Curve;
import myrmex.etl.table.RecordTable;
import myrmex.gpu.centroid.Nearest;

/**
 * A row of {@code assignments}.
 *
 * @param distance squared, from the curve's vector to its centroid
 * @param firstTime the first of the points that made the vector
 * @param lastTime the last of them
 */
public record Assignment(
    String series,
    String kind,
    int cluster,
    double distance,
    int points,
    long firstTime,
    long lastTime) {
  public static final RecordTable<Assignment> TABLE =
      new RecordTable<>("assignments", Assignment.class);

  static Assignment of(Curve curve, Nearest nearest) {
    return new Assignment(
        curve.name(),
        curve.kind(),
        nearest.cluster(),
        nearest.distance(),
        curve.size(),
        curve.times()[0],
        curve.lastTime());
  }
}
