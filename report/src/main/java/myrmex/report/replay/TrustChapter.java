package myrmex.report.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.queue.site.HoldOut;
import myrmex.queue.site.Inference;
import myrmex.report.Figures;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** What a replay assumes, and how near it comes to the log. */
final class TrustChapter {
  static final String TITLE = "How far to trust the replay";
  private static final int MOST_OF_A_KIND = 5;

  private TrustChapter() {}

  static Section of(ReplayResult result) {
    Section section =
        new Section(TITLE)
            .say(
                "%s %s",
                Words.sentence(Phrases.match(result)),
                Words.sentence(Phrases.verdict(result.trust())))
            .note(
                (result.settings().plain()
                        ? "This replay is plain: one pool of cores, without outages, limits or holds."
                        : "The replay uses the rules that the log gives evidence for. A log does not show reservations, licences or most limits.")
                    + " Users submit the same jobs whatever the waits, though real ones would submit more if they waited less.");
    HoldOut test = result.test();
    if (test != null) {
      WaitUnit unit =
          WaitUnit.of(Math.min(test.earlier().logged().meanS(), test.later().logged().meanS()));
      section.list(
          "Mean waits in %s on the site's own size, before and from %s"
              .formatted(unit.scale().label(), Words.time(test.splitS())),
          List.of(
              "Part of the log",
              "Jobs",
              "Logged",
              "With the rules, under " + result.baseline().policy(),
              "Error",
              "Plain, under easy",
              "Error"),
          List.of(
              cellsOf("Earlier: fitted", test.earlier(), unit),
              cellsOf("Later: the test", test.later(), unit)));
    }
    if (!result.inferred().isEmpty()) {
      section.list(
          "What was inferred (all is in summary.json)", List.of("Rule", "Value"), rulesOf(result));
    }
    ReplayResult.SpecialJobs special = result.specialJobs();
    return section.list(
        "Jobs that need a rule",
        List.of("Jobs that", "Number", "Rule"),
        List.of(
            List.of(
                "outran their request",
                Figures.amount((double) special.outranRequest()),
                "They run for their logged time. The policy expects them to end at any moment."),
            List.of(
                "have no request",
                Figures.amount((double) special.withoutRequest()),
                "They get the longest request of their queue, or else of the log, or else a day."),
            List.of(
                "still run, or are from outside the range",
                Figures.amount((double) special.loadOnly()),
                "They add to the load, and are not counted."),
            List.of(
                "lack a submit time, a duration or cores",
                Figures.amount((double) special.incomplete()),
                "They are left out.")));
  }

  private static List<String> cellsOf(String name, HoldOut.Part part, WaitUnit unit) {
    return List.of(
        name,
        Figures.amount(part.jobs()),
        unit.number(part.logged().meanS()),
        unit.number(part.replayed().meanS()),
        Phrases.signed(orNaN(part.error())),
        unit.number(part.plain().meanS()),
        Phrases.signed(orNaN(part.plainError())));
  }

  private static double orNaN(@Nullable Double value) {
    return Objects.requireNonNullElse(value, Double.NaN);
  }

  private static List<List<String>> rulesOf(ReplayResult result) {
    Map<Inference.Kind, List<Inference>> kinds =
        result.inferred().stream()
            .collect(Collectors.groupingBy(Inference::kind, TreeMap::new, Collectors.toList()));
    List<List<String>> rows = new ArrayList<>();
    kinds.forEach(
        (kind, rules) -> {
          rules.stream()
              .limit(MOST_OF_A_KIND)
              .forEach(rule -> rows.add(List.of(kind.toString(), valueOf(rule))));
          if (rules.size() > MOST_OF_A_KIND) {
            rows.add(List.of(kind.toString(), "and " + (rules.size() - MOST_OF_A_KIND) + " more"));
          }
        });
    return rows;
  }

  private static String valueOf(Inference rule) {
    String queues = Words.list(rule.queues().stream().map(Figures::name).toList());
    String in = queues.isEmpty() ? "" : " in " + queues;
    String cores = count(rule.cores(), "core");
    String user = rule.user();
    return switch (rule.kind()) {
      case ELIGIBLE_TIMES -> count(rule.jobs(), "job") + " held at first, as logged";
      case CAPACITY -> cores + in + " from " + Words.time(orNaN(rule.fromS()));
      case OUTAGE ->
          "No starts from %s for %s%s"
              .formatted(
                  Words.time(orNaN(rule.fromS())),
                  Words.duration(orNaN(rule.toS()) - orNaN(rule.fromS())),
                  rule.seconds() == null
                      ? ""
                      : ", after a drain of " + Words.duration(orNaN(rule.seconds())));
      case POOL -> "%s with %s, only for %s".formatted(count(rule.hosts(), "host"), cores, queues);
      case QUEUE_CAP -> "At most " + cores + in;
      case WHOLE_NODES -> "Jobs" + in + " take whole nodes of " + cores;
      case USER_LIMIT ->
          "At most %s for %s%s"
              .formatted(
                  Words.list(
                      List.of(count(rule.jobs(), "job"), cores).stream()
                          .filter(part -> !part.isEmpty())
                          .toList()),
                  user == null ? "each user" : Figures.name(user),
                  in);
      case START_DELAY -> "Jobs" + in + " start " + Words.duration(orNaN(rule.seconds())) + " late";
      case USABLE_CORES -> "Jobs" + in + " can use only " + cores;
      case TIMETABLE ->
          "In %s of each week, no job starts that asks for over %s"
              .formatted(count(rule.hours(), "hour"), Words.duration(orNaN(rule.seconds())));
      case USER_EXEMPT -> "No limit for " + Figures.name(Objects.requireNonNull(user)) + in;
    };
  }

  private static String count(@Nullable Number number, String noun) {
    return number == null ? "" : Words.count(number.longValue(), noun);
  }
}
