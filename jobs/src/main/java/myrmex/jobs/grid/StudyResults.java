package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.grid.study.Estimate;
import myrmex.grid.study.Finding;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Study;
import myrmex.grid.study.Verdict;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.lang3.StringUtils;

/** The tables of a study, from its repetitions. */
final class StudyResults {
  private static final String MARGIN = "_margin";
  private static final int FIGURES_SHOWN = 6;

  private final Study study;
  private final List<RepetitionMapper.Repetition> repetitions;
  private final List<Measurement> runs;
  private final List<Verdict> verdicts;
  private final List<String> conditions;
  private final List<String> figures;

  StudyResults(Study study, List<RepetitionMapper.Repetition> repetitions) {
    this.study = study;
    this.repetitions = repetitions;
    runs = repetitions.stream().flatMap(repetition -> repetition.runs().stream()).toList();
    verdicts = study.question().verdictsOn(runs);
    conditions =
        runs.stream().flatMap(run -> run.conditions().keySet().stream()).distinct().toList();
    figures = runs.stream().flatMap(run -> run.figures().keySet().stream()).distinct().toList();
  }

  void writeFiles(Workspace workspace) throws IOException {
    try (CsvOutput each =
            start(
                "repetitions.csv",
                Stream.concat(Stream.of("policy", "seed"), figures.stream()),
                workspace);
        CsvOutput means =
            start(
                "results.csv",
                Stream.concat(
                    Stream.of("policy"),
                    figures.stream().flatMap(figure -> Stream.of(figure, figure + MARGIN))),
                workspace);
        CsvOutput duels =
            start(
                "verdicts.csv",
                Stream.of(
                    "policy",
                    "rival",
                    "figure",
                    "value",
                    "rival_value",
                    "lead",
                    "lead" + MARGIN,
                    "outcome"),
                workspace)) {
      for (RepetitionMapper.Repetition repetition : repetitions) {
        for (Measurement run : repetition.runs()) {
          row(
              each,
              run.conditions(),
              Stream.concat(
                  Stream.of(run.policy(), repetition.seed()), figures.stream().map(run::get)));
        }
      }
      for (Finding finding : Finding.of(runs)) {
        row(
            means,
            finding.conditions(),
            Stream.concat(
                Stream.of(finding.policy()),
                figures.stream()
                    .map(finding::get)
                    .flatMap(estimate -> Stream.of(estimate.mean(), estimate.margin()))));
      }
      String figure = study.question().figure();
      for (Verdict verdict : verdicts) {
        Finding ours = verdict.proposed();
        row(
            duels,
            ours.conditions(),
            Stream.of(
                ours.policy(),
                verdict.rival().policy(),
                figure,
                ours.get(figure).mean(),
                verdict.rival().get(figure).mean(),
                verdict.lead().mean(),
                verdict.lead().margin(),
                verdict.outcome()));
      }
    }
  }

  private CsvOutput start(String file, Stream<String> columns, Workspace workspace)
      throws IOException {
    return workspace.createCsv(
        file,
        Stream.of(conditions.stream(), columns, Stream.of("basis"))
            .flatMap(Function.identity())
            .toList());
  }

  private void row(CsvOutput csv, Map<String, String> under, Stream<?> cells) {
    List<Object> row = new ArrayList<>();
    conditions.forEach(condition -> row.add(under.getOrDefault(condition, "")));
    cells.forEach(cell -> row.add(cell instanceof Double number && number.isNaN() ? "" : cell));
    row.add("simulated");
    csv.row(row.toArray());
  }

  /** For each seed, a policy's mean over the typical conditions; and then the mean of those. */
  private List<Finding> overall() {
    List<Measurement> bySeed = new ArrayList<>();
    for (RepetitionMapper.Repetition repetition : repetitions) {
      List<Measurement> typical =
          repetition.runs().stream()
              .filter(run -> study.isTypical(run.conditions()))
              .map(run -> new Measurement(run.policy(), Map.of(), run.figures()))
              .toList();
      for (Finding finding : Finding.of(typical)) {
        Measurement means = Measurement.of(finding.policy());
        for (String figure : figures) {
          means = means.with(figure, finding.get(figure).mean());
        }
        bySeed.add(means);
      }
    }
    return Finding.of(bySeed);
  }

  void addTo(Summary summary) {
    Map<String, Map<String, Double>> means = new LinkedHashMap<>();
    Map<String, Map<String, Double>> margins = new LinkedHashMap<>();
    List<String> shown = figures.stream().limit(FIGURES_SHOWN).toList();
    summary.show("simulated, mean of " + repetitions.size(), columns(shown, figure -> figure));
    for (Finding finding : overall()) {
      means.put(finding.policy(), part(finding, Estimate::mean));
      margins.put(finding.policy(), part(finding, Estimate::margin));
      summary.show(
          "  " + finding.policy(),
          columns(
              shown,
              figure ->
                  finding.figures().containsKey(figure)
                      ? Summary.figure(finding.get(figure).mean())
                      : "-"));
    }
    Map<String, List<String>> typical = new LinkedHashMap<>();
    conditions.forEach(
        condition ->
            typical.put(
                condition,
                runs.stream()
                    .map(Measurement::conditions)
                    .filter(study::isTypical)
                    .map(under -> under.getOrDefault(condition, ""))
                    .distinct()
                    .toList()));
    summary.put("conditions", typical).put("policies", means).put("margins", margins);
    if (!typical.isEmpty()) {
      summary.show(
          "averaged over",
          typical.entrySet().stream()
              .map(entry -> entry.getKey() + " " + String.join(" ", entry.getValue()))
              .collect(Collectors.joining("; ")));
    }
    summary.remark("verdict", verdict());
  }

  private String verdict() {
    String figure = study.question().figure().replaceFirst("_s$", " time").replace('_', ' ');
    if (verdicts.isEmpty()) {
      return "there is no verdict without " + study.question().proposed() + " and a rival";
    }
    Verdict first = verdicts.get(0);
    if (repetitions.size() == 1) {
      return "one seed gives no interval; give more --seeds";
    }
    if (verdicts.size() == 1) {
      return "in %s, %s %s %s"
          .formatted(
              figure,
              first.proposed().policy(),
              first.outcome().equals("level") ? "is level with" : first.outcome() + " against",
              first.rival().policy());
    }
    return "in "
        + figure
        + ", "
        + study.question().rivalKinds().stream().map(this::tally).collect(Collectors.joining("; "));
  }

  private String tally(String kind) {
    List<String> outcomes =
        verdicts.stream()
            .filter(verdict -> verdict.rival().policy().startsWith(kind))
            .map(Verdict::outcome)
            .toList();
    return String.format(
        Locale.ROOT,
        "against the best %s, %s wins in %d, is level in %d and loses in %d of %d cases",
        (kind + " rival").strip(),
        study.question().proposed(),
        Collections.frequency(outcomes, "wins"),
        Collections.frequency(outcomes, "level"),
        Collections.frequency(outcomes, "loses"),
        outcomes.size());
  }

  private static Map<String, Double> part(Finding finding, ToDoubleFunction<Estimate> which) {
    Map<String, Double> values = new LinkedHashMap<>();
    finding
        .figures()
        .forEach((figure, estimate) -> values.put(figure, which.applyAsDouble(estimate)));
    values.values().removeIf(value -> value.isNaN());
    return values;
  }

  private static String columns(List<String> figures, UnaryOperator<String> cell) {
    return figures.stream()
        .map(figure -> StringUtils.leftPad(cell.apply(figure), Math.max(10, figure.length())))
        .collect(Collectors.joining("  "));
  }
}
