package myrmex.learning.forecast.features;

import java.util.Arrays;
import myrmex.core.Curve;

/** A curve whose points are found by their slot: the number of steps since its first point. */
public final class SlottedCurve {
  /** A curve with more slots than this for each point is searched instead of indexed. */
  private static final int SPARSE = 8;

  private final Curve curve;
  private final int[] points;

  public SlottedCurve(Curve curve) {
    this.curve = curve;
    long slots = slotAt(curve.lastTime()) + 1;
    this.points = new int[slots > (long) SPARSE * curve.size() ? 0 : (int) slots];
    Arrays.fill(points, -1);
    for (int point = 0; point < curve.size() && points.length > 0; point++) {
      points[(int) slotOf(point)] = point;
    }
  }

  public Curve curve() {
    return curve;
  }

  public long slotAt(long time) {
    return (time - curve.times()[0]) / curve.stepSeconds();
  }

  public long slotOf(int point) {
    return slotAt(curve.times()[point]);
  }

  public long timeOf(long slot) {
    return curve.times()[0] + slot * curve.stepSeconds();
  }

  /** The point in a slot; negative if there is none. */
  public int pointIn(long slot) {
    if (points.length == 0) {
      return curve.pointAt(timeOf(slot));
    }
    return slot >= 0 && slot < points.length ? points[(int) slot] : -1;
  }

  /** NaN if the slot has no point. */
  double valueIn(int metric, long slot) {
    int point = pointIn(slot);
    return point < 0 ? Double.NaN : curve.values()[metric][point];
  }
}
