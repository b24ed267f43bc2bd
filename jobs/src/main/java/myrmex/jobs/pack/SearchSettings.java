package myrmex.jobs.pack;

import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packer;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.learning.demand.Loads;
import myrmex.learning.demand.PeakClusters;
import myrmex.report.pack.SettingsUsed;
import org.jspecify.annotations.Nullable;

/** How the search runs. */
record SearchSettings(Packer.Method method, Budget budget, long seed, Device device) {
  Packer packerFor(Demands demands) {
    Packer packer = new Packer().method(method).budget(budget).seed(seed).device(device);
    return method == Packer.Method.COLONY && demands.times().length > 1
        ? packer.clusters(
            PeakClusters.of(new Loads(demands.series(), demands.times(), demands.values()), seed))
        : packer;
  }

  /** These settings, with the options that only a placement or a backtest has. */
  SettingsUsed used(
      HostSize size,
      @Nullable Curves curves,
      @Nullable Integer maxMoves,
      @Nullable Double overload,
      @Nullable List<Double> overloads,
      @Nullable Integer epochs,
      @Nullable Double holdout) {
    return new SettingsUsed(
        size.metrics(),
        size.capacity(),
        method.toString(),
        device.toString(),
        budget.isTimed() ? budget.time().toNanos() / 1e9 : null,
        budget.isTimed() ? null : budget.steps(),
        budget.ants() > 0 ? budget.ants() : null,
        budget.islands(),
        budget.rounds(),
        curves == null ? null : curves.since(),
        curves == null ? null : curves.until(),
        maxMoves,
        overload,
        overloads,
        epochs,
        holdout);
  }
}
