package myrmex.colony.estate;

import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The VMs as the user describes them.
 *
 * @param metrics those that have a column of sizes
 * @param vms by their series, in the file's order
 * @param mostPerHost of each group that has a limit
 * @param ignored the file's other columns
 */
public record VmTable(
    String file,
    List<String> metrics,
    Map<String, Vm> vms,
    Map<String, Integer> mostPerHost,
    List<String> ignored) {
  public static final VmTable EMPTY = new VmTable("", List.of(), Map.of(), Map.of(), List.of());

  /**
   * One row.
   *
   * @param sizes of the table's metrics; NaN for an empty cell
   * @param pinnedTo a host's name
   * @param stays whether it is pinned to the host that it runs on
   */
  public record Vm(
      String series,
      long line,
      double[] sizes,
      @Nullable String group,
      List<String> apart,
      List<String> together,
      @Nullable String pinnedTo,
      boolean stays) {}

  /** NaN if the table does not give it. */
  public double size(String series, String metric) {
    Vm vm = vms.get(series);
    int column = metrics.indexOf(metric);
    return vm == null || column < 0 ? Double.NaN : vm.sizes()[column];
  }

  /** The same, but a load in percent is a share of the VM's own size, which is therefore 100. */
  public double sizeOrWhole(String series, String metric) {
    double size = size(series, metric);
    return Double.isNaN(size) && isPercent(metric) ? 100 : size;
  }

  public static boolean isPercent(String metric) {
    return metric.endsWith("_pct");
  }

  public BadInputException fault(Vm vm, String problem) {
    return BadInputException.at(file, vm.line(), problem);
  }
}
