package myrmex.report.ingest;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.report.Buckets;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** What was read, and the load over time. */
public final class IngestChapter {
  /**
   * The mean number of cores in use, in equal steps of time.
   *
   * @param withRunningJobs whether jobs that have not ended count
   */
  public record Cores(double startS, double endS, double[] means, boolean withRunningJobs) {}

  /**
   * One metric of the series, averaged over the curves of one kind.
   *
   * @param whole false if only the first points of the table were read
   */
  public record MeanCurve(String kind, String metric, Buckets values, boolean whole) {}

  private IngestChapter() {}

  public static Section of(IngestResult result, Optional<Cores> cores, List<MeanCurve> curves) {
    Section section = new Section("What was read");
    section.say(
        "%s of %s came from %s, and %s.",
        Words.count(result.lines(), "line"),
        result.settings().format(),
        Words.count(result.files(), "file"),
        result.rejected() == 0
            ? "none was rejected"
            : Words.count(result.rejected(), "was rejected", "were rejected")
                + "; rejected/ has the reasons");
    if (!result.skippedFiles().isEmpty()) {
      section.say(
          "%s skipped; summary.json says why.",
          Words.count(result.skippedFiles().size(), "file was", "files were"));
    }
    List<String> held =
        Stream.of(
                Map.entry("job run", result.tables().getOrDefault("job_runs", 0L)),
                Map.entry("running job", result.tables().getOrDefault("running_jobs", 0L)),
                Map.entry("task run", result.tables().getOrDefault("task_runs", 0L)),
                Map.entry("curve", result.curves()))
            .filter(count -> count.getValue() > 0)
            .map(count -> Words.count(count.getValue(), count.getKey()))
            .toList();
    if (!held.isEmpty()) {
      section.say("The tables hold %s.", Words.list(held));
    }
    cores.map(IngestChapter::chartOf).ifPresent(section::draw);
    curves.stream().map(IngestChapter::chartOf).forEach(section::draw);
    return section.list(
        "Tables",
        List.of("Table", "Rows"),
        result.tables().entrySet().stream()
            .map(
                table ->
                    List.of(table.getKey(), String.format(Locale.ROOT, "%,d", table.getValue())))
            .toList());
  }

  private static Chart chartOf(Cores cores) {
    Chart.Axis time = Words.timeAxis((long) cores.endS());
    Chart.Series series = new Chart.Series("Cores", Chart.Style.LINE);
    double width = (cores.endS() - cores.startS()) / cores.means().length;
    for (int step = 0; step < cores.means().length; step++) {
      series.add(Words.timeOn(time, Math.rint(cores.startS() + step * width)), cores.means()[step]);
    }
    return new Chart(
        "Cores in use",
        cores.withRunningJobs()
            ? "Jobs that still run count too. Those that ended before the log began are missing."
            : "Only jobs that ended within the log count, so the load falls off at both ends.",
        time,
        Chart.Axis.fromZero("Cores"),
        series);
  }

  private static Chart chartOf(MeanCurve curve) {
    Chart.Axis time = Words.timeAxis(curve.values().lastSecond());
    String each = curve.kind().equals("given") ? "curve" : curve.kind();
    return new Chart(
        "Load of the mean " + each,
        "The mean over each %s that has a value at that time%s."
            .formatted(each, curve.whole() ? "" : ", among the table's first ten million points"),
        time,
        Chart.Axis.fromZero(Words.metric(curve.metric())),
        curve.values().means(curve.metric(), time));
  }
}
