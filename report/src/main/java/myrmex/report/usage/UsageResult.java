package myrmex.report.usage;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import myrmex.queue.load.Capacity;
import myrmex.queue.load.Utilisation;
import myrmex.queue.usage.Consumption;
import myrmex.queue.usage.NodeRecord;
import myrmex.queue.usage.Usage;
import myrmex.queue.usage.Waste;
import myrmex.queue.usage.WasteSum;
import myrmex.report.ConsoleTable;
import myrmex.report.Figures;
import myrmex.report.LogSource;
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
    @JsonInclude @Nullable Long runningJobs,
    double runningCoreHours,
    @JsonInclude @Nullable Long waitingJobs,
    long neverStartedJobs,
    @Nullable LoadFigures load,
    List<String> suspectNodes,
    List<Finding> findings)
    implements Result {
  public static final String COMMAND = "usage";

  private static final long LONGEST_PEAK_S = 900;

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
      long stepS,
      long peakStepS) {
    static LoadFigures of(Utilisation load) {
      return new LoadFigures(
          load.capacity(),
          load.period().fromS(),
          load.period().toS(),
          load.coveredHours(),
          load.idle().standstillHours(),
          load.period().missesLastJobs(),
          load.cluster().curve().stepSeconds(),
          load.peakStepS());
    }
  }

  public static UsageResult of(
      LogSource source, Usage usage, OptionalLong cores, boolean anonymised) {
    Consumption total = usage.total();
    WasteSum timeouts = total.waste(Waste.TIMEOUTS);
    boolean endedOnly =
        source.format().equals("swf")
            || usage.utilisation().filter(load -> load.period().missesLastJobs()).isPresent();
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
        endedOnly ? null : usage.runningJobs(),
        endedOnly ? Double.NaN : usage.runningCoreHours(),
        endedOnly && usage.unstarted().waiting() == 0 ? null : usage.unstarted().waiting(),
        usage.unstarted().left(),
        usage.utilisation().map(LoadFigures::of).orElse(null),
        usage.nodes().stream().filter(NodeRecord::suspect).map(NodeRecord::host).toList(),
        usage.problems().stream().map(new FindingWriter(total, source.format())::write).toList());
  }

  @Override
  public String command() {
    return COMMAND;
  }

  /** Such as "52% of 7,000 cores". */
  String utilisationInWords(LoadFigures figures) {
    return Figures.percent(utilisation) + " of " + Words.count(figures.capacity().cores(), "core");
  }

  /** Why that is likely to be wrong, as a clause. */
  Optional<String> doubtOn(LoadFigures figures) {
    if (utilisation > 1.005) {
      return Optional.of("the cluster must have more cores than that");
    }
    if (figures.capacity().basis() == Capacity.Basis.PEAK && figures.peakStepS() > LONGEST_PEAK_S) {
      return Optional.of("the step of the tables is too long to show the peak; give --cores");
    }
    return Optional.of("the log lacks the jobs that still ran at its end")
        .filter(unused -> figures.missesLastJobs());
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
                : utilisationInWords(load)
                    + (load.capacity().isInferred() ? " (inferred)" : "")
                    + doubtOn(load).map(doubt -> ", but " + doubt).orElse(""))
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
