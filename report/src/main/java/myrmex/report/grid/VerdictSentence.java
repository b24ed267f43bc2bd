package myrmex.report.grid;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.StudyResults;
import myrmex.grid.study.Verdict;

/** A study's verdicts in one sentence. */
final class VerdictSentence {
  private VerdictSentence() {}

  static String of(StudyResults results) {
    Hypothesis hypothesis = results.study().hypothesis();
    List<Verdict> verdicts = results.verdicts();
    if (verdicts.isEmpty()) {
      return "there is no verdict without " + hypothesis.proposed() + " and a rival";
    }
    if (results.repetitions().size() == 1) {
      return "one seed gives no interval; give more --seeds";
    }
    String metric = hypothesis.metric().key().replaceFirst("_s$", " time").replace('_', ' ');
    return "in %s, %s"
        .formatted(
            metric,
            verdicts.size() == 1
                ? single(verdicts.get(0))
                : hypothesis.rivalKinds().stream()
                    .map(kind -> tally(hypothesis.proposed(), kind, verdicts))
                    .collect(Collectors.joining("; ")));
  }

  private static String single(Verdict verdict) {
    return String.join(
        " ",
        verdict.proposed().policy(),
        verdict.outcome() == Verdict.Outcome.LEVEL
            ? "is level with"
            : verdict.outcome() + " against",
        verdict.rival().policy());
  }

  private static String tally(String proposed, String kind, List<Verdict> verdicts) {
    List<Verdict.Outcome> outcomes =
        verdicts.stream()
            .filter(verdict -> verdict.rival().policy().startsWith(kind))
            .map(Verdict::outcome)
            .toList();
    return String.format(
        Locale.ROOT,
        "against the best %s, %s wins in %d, is level in %d and loses in %d of %d cases",
        (kind + " rival").strip(),
        proposed,
        Collections.frequency(outcomes, Verdict.Outcome.WINS),
        Collections.frequency(outcomes, Verdict.Outcome.LEVEL),
        Collections.frequency(outcomes, Verdict.Outcome.LOSES),
        outcomes.size());
  }
}
