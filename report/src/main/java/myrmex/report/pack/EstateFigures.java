package myrmex.report.pack;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.Setup;
import myrmex.colony.estate.VmTable;
import myrmex.report.ConsoleTable;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What the files of hosts and VMs brought to a plan or a check.
 *
 * @param costColumn {@code cost} or {@code watts}, if the hosts have either
 * @param overcommit the ratios that are allowed
 * @param highestOvercommit the highest ratio of a host's sizes to its capacity
 * @param seriesBySizes the VMs that have sizes and no curve, beside others that have curves
 * @param seriesLeftOut those that have neither
 */
public record EstateFigures(
    @Nullable String costColumn,
    int rules,
    Map<String, Double> overcommit,
    Map<String, Double> highestOvercommit,
    int seriesBySizes,
    int seriesLeftOut,
    List<String> remarks) {
  /** The first so many series have curves. */
  public static EstateFigures of(
      EstateTables tables,
      Setup setup,
      List<String> series,
      int withCurves,
      List<String> leftOut,
      Map<String, Double> highestOvercommit) {
    List<String> bySizes =
        tables.sizesAreLoads() ? List.of() : series.subList(withCurves, series.size());
    VmTable vms = tables.vms();
    List<String> remarks = new ArrayList<>();
    add(remarks, "VMs with sizes and no curve", bySizes);
    add(remarks, "VMs with neither a curve nor a size, which are left out", leftOut);
    for (String metric : tables.ratios().keySet()) {
      add(
          remarks,
          "series without a size of %s, which count as %s"
              .formatted(metric, tables.metrics().contains(metric) ? "their peak" : "0"),
          series.stream().filter(name -> Double.isNaN(vms.sizeOrWhole(name, metric))).toList());
    }
    add(
        remarks,
        tables.sizesAreLoads()
            ? "sizes that limit no host, as they are not among --metrics"
            : "sizes that limit no host, as they have no --overcommit ratio",
        vms.metrics().stream()
            .filter(metric -> !tables.ratios().containsKey(metric))
            .filter(metric -> !tables.sizesAreLoads() || !tables.metrics().contains(metric))
            .toList());
    add(remarks, "labels that only one VM has, which limit nothing", setup.loneLabels());
    add(remarks, "columns of --hosts that are ignored", tables.hosts().ignored());
    add(remarks, "columns of --vms that are ignored", vms.ignored());
    return new EstateFigures(
        tables.hosts().costColumn(),
        setup.rules().all().size(),
        tables.ratios(),
        highestOvercommit,
        bySizes.size(),
        leftOut.size(),
        remarks);
  }

  private static void add(List<String> remarks, String what, List<String> names) {
    if (!names.isEmpty()) {
      remarks.add(what + ": " + Remarks.some(names));
    }
  }

  /** With its unit, if that is known. */
  String cost(double amount) {
    return Words.figure(amount) + ("watts".equals(costColumn) ? " W" : "");
  }

  private @Nullable String ratios() {
    return highestOvercommit.isEmpty()
        ? null
        : highestOvercommit.entrySet().stream()
            .map(
                ratio ->
                    Words.name(ratio.getKey())
                        + (Double.isFinite(ratio.getValue())
                            ? " " + Words.figure(ratio.getValue()) + ":1"
                            : " on a host that has none"))
            .collect(Collectors.joining(", "));
  }

  void describe(ConsoleTable table) {
    table.row("rules", rules == 0 ? null : Words.figure(rules)).row("highest overcommit", ratios());
    remarks.forEach(remark -> table.row("note", remark));
  }

  void describe(Section section) {
    if (ratios() != null) {
      section.note(
          "The highest ratio of a host's provisioned sizes to its capacity: " + ratios() + ".");
    }
    remarks.forEach(remark -> section.note(Words.sentence(remark)));
  }
}
