package myrmex.jobs.schedule;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.jobs.stage.Summary;

/**
 * What a forecast leaves of each VM for a batch: all but its mean load over the time that the batch
 * is expected to take.
 */
record Slowdown(LoadForecast forecast, Fleet fleet, double windowSeconds) {
  private static final int REFINEMENTS = 20;

  private record Row(String type, String series, double load, long firstTime) {}

  private record Report(String from, String by, double windowSeconds, List<Row> rows) {}

  /**
   * The window is the time in which the slowed fleet gets through all the work, or its quickest VM
   * through the longest task.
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

  Fleet slowed() {
    return fleet.slowed(row -> 1 - forecast.meanLoad(row, windowSeconds));
  }

  void describe(Summary summary) {
    List<Row> rows =
        fleet.backgrounds().entrySet().stream()
            .map(
                row ->
                    new Row(
                        fleet.types().get(row.getKey()).name(),
                        row.getValue().series(),
                        forecast.meanLoad(row.getKey(), windowSeconds),
                        forecast.start()))
            .toList();
    DoubleSummaryStatistics loads = rows.stream().mapToDouble(Row::load).summaryStatistics();
    summary
        .put(
            "background",
            new Report(forecast.name(), forecast.basis().toString(), windowSeconds, rows))
        .show(
            "background load",
            String.format(
                Locale.ROOT,
                "%.1f%% to %.1f%% on %d of %d fleet rows, by %s",
                100 * loads.getMin(),
                100 * loads.getMax(),
                rows.size(),
                fleet.types().size(),
                forecast.basis()));
  }
}
