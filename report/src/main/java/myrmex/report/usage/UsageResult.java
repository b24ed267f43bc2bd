package myrmex.report.usage;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.OptionalLong;
import myrmex.core.TimeRange;
import myrmex.queue.usage.Capacity;
import myrmex.queue.usage.Consumption;
import myrmex.queue.usage.NodeRecord;
import myrmex.queue.usage.Unstarted;
import myrmex.queue.usage.Usage;
import myrmex.queue.usage.Utilisation;
import myrmex.queue.usage.Waste;
import myrmex.queue.usage.WasteSum;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster was used. A figure that the log does not show is NaN, or null.
 *
 * @param jobs the runs that have ended, to which all hours and waits belong
 * @param utilisation the share of the capacity that jobs held, the running ones too
 * @param load null if no run lasted any time
 * @param findings the costliest first
 */
public record UsageResult(
    List<String> inputs,
    Settings settings,
    boolean synthetic,
    boolean anonymised,
    String format,
    long jobs,
    double coreHours,
    double gpuHours,
    double utilisation,
    double meanWaitS,
    @JsonInclude @Nullable Long timeoutJobs,
    double timeoutCoreHours,
    long runningJobs,
    double runningCoreHours,
    Unstarted unstartedJobs,
    @Nullable LoadFigures load,
    List<String> suspectNodes,
    List<Finding> findings)
    implements Result {
  public static final String COMMAND = "usage";

  /** The options. */
  public record Settings(@Nullable Long cores, @Nullable Double since, @Nullable Double until) {}

  /**
   * What the utilisation rests on.
   *
   * @param coveredHours the period without the gaps in the log
   * @param standstillHours in which jobs waited, and next to nothing ran
   * @param missesLastJobs whether the log lacks the jobs that still ran at its end
   */
  public record LoadFigures(
      Capacity capacity,
      double fromS,
      double toS,
      double coveredHours,
      double standstillHours,
      boolean missesLastJobs,
      long stepS) {
    static LoadFigures of(Utilisation load) {
      return new LoadFigures(
          load.capacity(),
          load.period().fromS(),
          load.period().toS(),
          load.coveredHours(),
          load.idle().standstillHours(),
          load.period().missesLastJobs(),
          load.cluster().curve().stepSeconds());
    }
  }

  /** The log that was read. */
  public record Source(String input, String format, boolean synthetic, TimeRange range) {}

  public static UsageResult of(Source source, Usage usage, OptionalLong cores, boolean anonymised) {
    Consumption total = usage.total();
    WasteSum timeouts = total.waste(Waste.TIMEOUTS);
    return new UsageResult(
        anonymised ? List.of() : List.of(source.input()),
        new Settings(
            cores.isPresent() ? cores.getAsLong() : null,
            source.range().sinceSeconds(),
            source.range().untilSeconds()),
        source.synthetic(),
        anonymised,
        source.format(),
        total.runs(),
        total.coreHours(),
        total.gpuHours(),
        usage.utilisation().map(load -> load.of(load.cluster())).orElse(Double.NaN),
        total.meanWaitS(),
        timeouts.judgedRuns() == 0 ? null : (long) timeouts.cases(),
        timeouts.wasted(),
        usage.runningJobs(),
        usage.runningCoreHours(),
        usage.unstarted(),
        usage.utilisation().map(LoadFigures::of).orElse(null),
        usage.nodes().stream().filter(NodeRecord::suspect).map(NodeRecord::host).toList(),
        usage.problems().stream().map(new FindingWriter(total, source.format())::write).toList());
  }

  @Override
  public String command() {
    return COMMAND;
  }

  /** Such as "at least 52% of 7,000 cores". */
  String utilisationInWords(LoadFigures figures) {
    return "%s%s of %s"
        .formatted(
            figures.missesLastJobs() ? "at least " : "",
            Figures.percent(utilisation),
            Words.count(figures.capacity().cores(), "core"));
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("jobs", jobs)
        .row("core-hours", Figures.amount(coreHours))
        .row("GPU-hours", gpuHours > 0 ? Figures.amount(gpuHours) : null)
        .row(
            "utilisation",
            load == null
                ? Figures.UNKNOWN
                : utilisationInWords(load) + (settings.cores() == null ? " (inferred)" : ""))
        .row("mean wait", Words.duration(meanWaitS))
        .row(
            "timeouts",
            timeoutJobs == null
                ? Figures.UNKNOWN
                : "%s, with %s core-hours"
                    .formatted(Words.count(timeoutJobs, "job"), Figures.amount(timeoutCoreHours)))
        .row("findings", findings.isEmpty() ? "none" : null);
    for (int rank = 1; rank <= findings.size(); rank++) {
      table.row("finding " + rank, findings.get(rank - 1).headline());
    }
  }
}
