package myrmex.report.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import myrmex.colony.placement.RightSizing;
import myrmex.colony.placement.RightSizing.Verdict;
import myrmex.colony.placement.SizingSavings;
import myrmex.report.ConsoleTable;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * How many VMs have each verdict on their size.
 *
 * @param metrics those with both curves and sizes
 * @param hostsBefore that the provisioned sizes need; null, like the next three, if no placement of
 *     them keeps the rules
 * @param hostsAfter that the advised sizes need
 */
public record RightSizingFigures(
    List<String> metrics,
    int idle,
    int tooLarge,
    int tooSmall,
    int right,
    int tooLittleHistory,
    int noSize,
    @Nullable Integer hostsBefore,
    @Nullable Integer hostsAfter,
    @Nullable Integer hostsSaved,
    @Nullable Double costSaved) {
  public static final String FILE = "right-sizing.csv";

  private static final int MOST_LISTED = 30;
  private static final List<String> MOST_URGENT_FIRST =
      Stream.of(Verdict.TOO_SMALL, Verdict.IDLE, Verdict.TOO_LARGE).map(Verdict::toString).toList();

  public static RightSizingFigures of(
      List<String> metrics, List<RightSizing.Vm> vms, Optional<SizingSavings> savings) {
    ToIntFunction<Verdict> count =
        verdict -> (int) vms.stream().filter(vm -> vm.verdict() == verdict).count();
    return new RightSizingFigures(
        metrics,
        count.applyAsInt(Verdict.IDLE),
        count.applyAsInt(Verdict.TOO_LARGE),
        count.applyAsInt(Verdict.TOO_SMALL),
        count.applyAsInt(Verdict.RIGHT),
        count.applyAsInt(Verdict.TOO_LITTLE_HISTORY),
        count.applyAsInt(Verdict.NO_SIZE),
        savings.map(SizingSavings::hostsBefore).orElse(null),
        savings.map(SizingSavings::hostsAfter).orElse(null),
        savings.map(both -> both.hostsBefore() - both.hostsAfter()).orElse(null),
        savings.map(both -> both.costBefore() - both.costAfter()).orElse(null));
  }

  private String counts() {
    return "%s idle, %s too large, %s too small, %s right%s"
        .formatted(
            Words.figure(idle),
            Words.figure(tooLarge),
            Words.figure(tooSmall),
            Words.figure(right),
            tooLittleHistory == 0
                ? ""
                : ", " + Words.figure(tooLittleHistory) + " with too little history");
  }

  private @Nullable String saving() {
    return hostsBefore == null || hostsAfter == null
        ? null
        : "the advised sizes need %s, and the provisioned ones %s"
            .formatted(Words.count(hostsAfter, "host"), Words.figure(hostsBefore));
  }

  void describe(ConsoleTable table) {
    table.row("right-sizing", counts()).row("", saving());
  }

  void describe(Section section, ResultFiles files) throws IOException {
    Section part = new Section("Right-sizing").say("The VMs: %s.", counts());
    String saving = saving();
    if (saving != null) {
      part.say("%s", Words.sentence(saving));
    }
    part.note(
        "Each VM's curve is compared with its provisioned size. Both counts of hosts pack sizes, not loads, so they differ from that of a plan.");
    List<List<String>> rows = new ArrayList<>();
    files.read(
        FILE,
        row -> {
          if (MOST_URGENT_FIRST.contains(row.text("verdict"))) {
            List<String> cells =
                new ArrayList<>(List.of(Words.name(row.text("series")), row.text("verdict")));
            metrics.forEach(metric -> cells.add(change(row, metric)));
            rows.add(cells);
          }
        });
    rows.sort(Comparator.comparingInt(row -> MOST_URGENT_FIRST.indexOf(row.get(1))));
    if (!rows.isEmpty()) {
      part.list(
          "The VMs to resize, the too small first. " + FILE + " has them all.",
          Stream.concat(Stream.of("VM", "Verdict"), metrics.stream().map(Words::name)).toList(),
          rows.stream().limit(MOST_LISTED).toList());
    }
    section.then(part);
  }

  private static String change(ResultFiles.Row row, String metric) {
    double size = row.number("size." + metric);
    double advised = row.number("advised." + metric);
    return Double.isNaN(size)
        ? ""
        : Words.figure(size) + (advised == size ? "" : " → " + Words.figure(advised));
  }
}
