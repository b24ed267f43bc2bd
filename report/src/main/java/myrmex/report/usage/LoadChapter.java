package myrmex.report.usage;

import static myrmex.report.Figures.amount;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.queue.load.Capacity;
import myrmex.report.Buckets;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;
import myrmex.report.usage.UsageResult.LoadFigures;
import org.jspecify.annotations.Nullable;

/** The cores that ran and waited over time, in the cluster and in its busiest queues. */
final class LoadChapter {
  static final String TITLE = "Utilisation";

  private static final int MOST_QUEUES = 9;

  private record Curves(Buckets running, Buckets waiting) {}

  private final UsageResult result;
  private final @Nullable LoadFigures figures;

  /** The cluster's, and then the queues' from the busiest. */
  private final List<Row> means;

  private final Map<String, Curves> curves = new HashMap<>();

  LoadChapter(UsageResult result, ResultFiles files) throws IOException {
    this.result = result;
    this.figures = result.load();
    this.means = UsageTables.read(files, UsageTables.UTILISATION);
    long step = figures == null ? 1 : figures.stepS();
    files.read(
        UsageTables.LOAD,
        row -> {
          Curves own =
              curves.computeIfAbsent(
                  row.text("queue"), unused -> new Curves(new Buckets(step), new Buckets(step)));
          own.running().add((long) row.number("time_s"), row.number("running_cores"));
          own.waiting().add((long) row.number("time_s"), row.number("waiting_cores"));
        });
  }

  Section ofCluster() {
    Section section = new Section(TITLE);
    Curves cluster = curves.get("");
    if (figures == null || cluster == null || means.isEmpty()) {
      return section.say("It is unknown, since the log does not show when its jobs ran.");
    }
    Row mean = means.get(0);
    double waiting = mean.number("mean_waiting_cores");
    section
        .say(
            "Jobs held %s%s over %s%s.",
            result.utilisationInWords(figures),
            figures.capacity().isInferred() ? " (inferred from the log)" : "",
            Words.duration(figures.coveredHours() * 3600),
            result.doubtOn(figures).map(doubt -> ", but " + doubt).orElse(""))
        .say(
            "On average %s cores ran%s; the peak was %s.",
            amount(mean.number("mean_running_cores")),
            Double.isNaN(waiting) ? "" : " and " + amount(waiting) + " more were waited for",
            amount(mean.number("peak_running_cores")))
        .note(capacityNote(figures, mean.number("peak_running_cores")))
        .note(periodNote(figures));
    if (figures.standstillHours() >= 1) {
      section.say(
          "For %s jobs waited and next to nothing ran.",
          Words.duration(figures.standstillHours() * 3600));
    }

    Chart.Axis time = Words.timeAxis((long) figures.toS());
    Chart.Series running = cluster.running().means("Running", time);
    Chart.Series capacity = new Chart.Series("Capacity", Chart.Style.DASHED);
    for (double edge : new double[] {figures.fromS(), figures.toS()}) {
      capacity.add(Words.timeOn(time, edge), (double) figures.capacity().mostCores());
    }
    section.draw(
        new Chart(
            "Cores running",
            "The cores that jobs held, whether or not they kept them busy.",
            time,
            Chart.Axis.fromZero("Cores"),
            running,
            capacity));
    if (!Double.isNaN(waiting)) {
      section.draw(
          new Chart(
              "Cores waiting",
              "The cores that waiting jobs asked for. Holds and dependencies do not count, where the log shows them.",
              time,
              Chart.Axis.fromZero("Cores"),
              cluster.waiting().means("Waiting", time)));
    }
    return section;
  }

  private static String capacityNote(LoadFigures figures, double peak) {
    Capacity capacity = figures.capacity();
    String missing = " Cores that no job used are missing; --cores gives the true number.";
    return switch (capacity.basis()) {
      case GIVEN ->
          "The capacity was given with --cores."
              + (peak > 1.01 * capacity.cores()
                  ? " It may be too low: the log has up to %s cores running at once."
                      .formatted(amount(peak))
                  : "");
      case STATED -> "The capacity is the one that the log's header states; --cores gives another.";
      case PEAK ->
          "The capacity is inferred: it is the most cores that ran, as a mean over "
              + Words.duration((double) figures.peakStepS())
              + (capacity.cores() < peak - 1 ? ", but for brief peaks." : ".")
              + missing;
      case HOSTS ->
          "The capacity is inferred: the log names %s, and each counts with the most cores that one job held on it.%s%s"
              .formatted(
                  Words.count(capacity.hosts(), "host"),
                  capacity.mostCores() == capacity.cores()
                      ? ""
                      : " Hosts came or went, so it is a mean; the most at one time was %s."
                          .formatted(amount((double) capacity.mostCores())),
                  missing);
    };
  }

  private static String periodNote(LoadFigures figures) {
    double gaps = figures.toS() - figures.fromS() - figures.coveredHours() * 3600;
    return "The load is measured from %s to %s%s.%s"
        .formatted(
            Words.time(figures.fromS()),
            Words.time(figures.toS()),
            gaps < 1
                ? ""
                : ", without %s in which the log is silent".formatted(Words.duration(gaps)),
            figures.missesLastJobs()
                ? " The log lacks the jobs that had not ended by then, so the load is too low towards its end."
                : "");
  }

  /** Adds each queue's load to the chapter on queues. */
  Section addTo(Section queues) {
    if (figures == null || means.size() < 2) {
      return queues;
    }
    List<Row> rows = means.subList(1, means.size());
    Chart.Axis time = Words.timeAxis((long) figures.toS());
    for (Row row : rows.subList(0, Math.min(MOST_QUEUES, rows.size()))) {
      Curves own = curves.get(row.text("queue"));
      if (own != null) {
        Chart.Series running = own.running().means("Running", time);
        queues.draw(
            new Chart(
                Words.name(row.text("queue")),
                "",
                time,
                Chart.Axis.fromZero("Cores"),
                Double.isNaN(row.number("mean_waiting_cores"))
                    ? List.of(running)
                    : List.of(running, own.waiting().means("Waiting", time)),
                true));
      }
    }
    return new Listing("Load", UsageTables.UTILISATION)
        .name("Queue", "queue")
        .percent("Of the cluster", "utilisation")
        .amount("Cores running, mean", "mean_running_cores")
        .amount("Peak", "peak_running_cores")
        .amount("Cores waiting, mean", "mean_waiting_cores")
        .addTo(queues, rows);
  }
}
