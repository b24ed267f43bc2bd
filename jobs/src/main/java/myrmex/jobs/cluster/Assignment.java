package myrmex.jobs.cluster;

import myrmex.etl.table.RecordTable;

/**
 * A row of {@code assignments}.
 *
 * @param distance squared, from the curve's shape to its centroid
 * @param firstTime the first of the points that made the shape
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
}
