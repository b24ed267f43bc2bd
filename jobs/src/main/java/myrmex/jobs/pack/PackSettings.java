package myrmex.jobs.pack;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.colony.Budget;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packer;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.schedule.BudgetOptions;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** What is packed onto what, and how the search runs. */
record PackSettings(
    Curves curves, HostSize size, Packer.Method method, Budget budget, long seed, Device device) {
  Packer packerFor(Demands demands) {
    Packer packer = new Packer().method(method).budget(budget).seed(seed).device(device);
    return method == Packer.Method.COLONY ? packer.clusters(CurveKinds.of(demands, seed)) : packer;
  }

  /** Starts a summary, whose settings go on with {@code more}. */
  Summary summary(
      String command, List<Path> otherInputs, Map<String, Object> more, Workspace workspace)
      throws IOException {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("metrics", size.metrics());
    settings.put("capacity", size.capacity());
    settings.put("algorithm", method.toString());
    settings.put("device", device.toString());
    BudgetOptions.describe(budget, settings);
    settings.putAll(new TreeMap<>(more));
    return curves
        .summary(command, workspace, otherInputs)
        .put("seed", seed)
        .put("settings", settings);
  }
}
