package myrmex.report.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import myrmex.queue.study.QueueFigures;
import myrmex.queue.study.WeekBootstrap;
import myrmex.report.ConsoleTable;
import myrmex.report.Figures;
import myrmex.report.Words;
import myrmex.report.replay.ReplayResult.Row;
import org.jspecify.annotations.Nullable;

/** What {@code replay} prints. */
final class ReplayConsole {
  private static final String COLUMNS = "%10s %10s %10s %9s %6s  %s";

  private ReplayConsole() {}

  static void describe(ReplayResult result, ConsoleTable table) {
    ReplayResult.Settings settings = result.settings();
    WaitUnit unit = WaitUnit.of(result);
    table
        .synthetic(result.synthetic())
        .row("jobs", result.jobs())
        .row("of them", specialJobs(result.specialJobs()))
        .row("left out", incomplete(result.specialJobs()))
        .row(
            "site",
            Words.count(result.ownCores(), "core")
                + (result.capacity().isInferred() ? " (inferred)" : "")
                + (settings.plain() ? ", as one pool without rules" : rules(result)))
        .row("load", settings.load() == 1 ? null : Words.precise(settings.load()) + " × the log's")
        .row(
            "not replayed",
            settings.policiesLeftOut().isEmpty()
                ? null
                : Words.list(settings.policiesLeftOut()) + ", to save time; --policy takes any")
        .row(
            "",
            COLUMNS.formatted(
                "mean wait",
                "95%",
                "longest",
                "slowdown",
                "busy",
                "mean wait against the baseline"))
        .row("logged", columns(unit, result.logged(), ""));
    long cores = 0;
    ShownRows rows = new ShownRows(result);
    for (Row row : rows.all()) {
      if (row.cores() != cores) {
        cores = row.cores();
        table.row(Phrases.size(cores, result.ownCores()), "simulated" + leftOut(row));
      }
      table.row("  " + row.policy(), columns(unit, row.figures(), rows.changeOf(row)));
    }
    table.row(
        "intervals",
        result.weeks() < WeekBootstrap.LEAST_WEEKS
            ? "none, since " + Phrases.TOO_FEW_WEEKS
            : "95%, over " + Words.count(result.weeks(), "week"));
    ReplayResult.TargetSizes target = result.target();
    if (target != null) {
      table.row("target", Phrases.target(target.quantile(), target.waitS()));
      target
          .policies()
          .forEach(
              (policy, found) ->
                  table.row("  " + policy, Phrases.fewest(found, result.ownCores())));
    }
    table.row("trust", Phrases.match(result) + "; " + Phrases.verdict(result.trust()));
    int rank = 0;
    for (Finding finding : result.findings()) {
      if (!finding.kind().equals(FindingWriter.TRUST)) {
        table.row("finding " + ++rank, finding.headline());
      }
    }
  }

  private static String rules(ReplayResult result) {
    return result.inferred().isEmpty()
        ? ", with no rule inferred"
        : result.inferred().stream()
            .map(rule -> rule.kind().toString())
            .distinct()
            .collect(Collectors.joining(", ", "; inferred rules: ", ""));
  }

  private static String leftOut(Row row) {
    return row.tooLargeJobs() == 0
        ? ""
        : ", without "
            + Words.count(row.tooLargeJobs(), "job that is", "jobs that are")
            + " too large";
  }

  private static String columns(WaitUnit unit, QueueFigures figures, String change) {
    return COLUMNS.formatted(
        unit.withUnit(figures.meanWaitS()),
        unit.withUnit(figures.p95WaitS()),
        unit.withUnit(figures.maxWaitS()),
        Phrases.slowdown(figures.meanBoundedSlowdown()),
        Figures.percent(figures.utilisation()),
        change);
  }

  private static @Nullable String specialJobs(ReplayResult.SpecialJobs jobs) {
    List<String> parts = new ArrayList<>();
    if (jobs.outranRequest() > 0) {
      parts.add(
          Words.count(
              jobs.outranRequest(),
              "outran its request, and runs for its logged time",
              "outran their request, and run for their logged time"));
    }
    if (jobs.withoutRequest() > 0) {
      parts.add(
          Words.count(jobs.withoutRequest(), "has no request, and gets", "have no request, and get")
              + " the longest known or a day");
    }
    return parts.isEmpty() ? null : String.join("; ", parts);
  }

  private static @Nullable String incomplete(ReplayResult.SpecialJobs jobs) {
    return jobs.incomplete() == 0
        ? null
        : Words.count(jobs.incomplete(), "run") + " without a submit time, a duration or cores";
  }
}
