package myrmex.colony.batch;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.VmType;

/**
 * How much background load slows each VM: by its mean forecast over the window that the batch is
 * expected to take.
 */
public record Slowdown(LoadForecast forecast, Fleet fleet, double windowSeconds) {
  private static final int REFINEMENTS = 20;

  /**
   * Solves window = max(all work / all speed, longest task / highest speed) by fixed-point
   * iteration, since the speeds depend on the window.
   */
  static Slowdown of(LoadForecast forecast, Fleet fleet, List<? extends Task> tasks) {
    DoubleSummaryStatistics work =
        tasks.stream().mapToDouble(task -> workOf(task, fleet)).summaryStatistics();
    double window = 0;
    for (int i = 0; i < REFINEMENTS; i++) {
      double total = 0;
      double quickest = 0;
      for (int row = 0; row < fleet.types().size(); row++) {
        VmType type = fleet.types().get(row);
        double speed = type.speed() * (1 - forecast.meanLoad(row, window));
        total += type.count() * speed;
        quickest = Math.max(quickest, speed);
      }
      window = Math.max(work.getSum() / total, work.getMax() / quickest);
    }
    return new Slowdown(forecast, fleet, window);
  }

  private static double workOf(Task task, Fleet fleet) {
    return !Double.isNaN(task.durationSeconds())
        ? task.durationSeconds()
        : fleet.types().stream()
            .mapToDouble(type -> task.secondsOn(type.name()) * type.speed())
            .filter(Double::isFinite)
            .min()
            .orElse(0);
  }

  /** The share of each VM of this row of the fleet that other load takes. */
  public double load(int row) {
    return forecast.meanLoad(row, windowSeconds);
  }

  Fleet slowed() {
    return fleet.slowed(row -> 1 - load(row));
  }
}
