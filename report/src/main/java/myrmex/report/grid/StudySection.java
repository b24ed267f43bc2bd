package myrmex.report.grid;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.grid.study.Estimate;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** What the report says of every study: the verdict, and the tables of means and of verdicts. */
final class StudySection {
  private static final String PLUS_MINUS = "\u00a0±\u00a0";

  private StudySection() {}

  /** A section that opens with a sentence on these shares, unless one of them has no value. */
  static Section withHeadline(String title, String form, double... shares) {
    Section section = new Section(title);
    return Arrays.stream(shares).anyMatch(Double::isNaN)
        ? section
        : section.say(form, Arrays.stream(shares).mapToObj(Words::percent).toArray());
  }

  static Section addTo(Section section, StudySummary study, ResultFiles files) throws IOException {
    section
        .say(
            "The simulation ran on %s; ± and whiskers are 95%% confidence intervals.",
            Words.count(study.seeds(), "seed"))
        .say("%s", Words.sentence(study.verdict()));
    listPolicies(study, section);
    listVerdicts(study, files, section);
    return section;
  }

  static Section addTo(Section section, StudySummary study, JobSource jobs, ResultFiles files)
      throws IOException {
    return addTo(section, study, files).say("%s", Words.sentence(jobs.data()));
  }

  private static void listPolicies(StudySummary study, Section section) {
    List<MetricColumn> columns = study.columns();
    List<List<String>> rows = new ArrayList<>();
    for (String policy : study.policies().keySet()) {
      rows.add(
          Stream.concat(
                  Stream.of(policy),
                  columns.stream()
                      .map(column -> cell(study.estimate(policy, column.key()), column)))
              .toList());
    }
    section.list(
        "Each policy's means"
            + (study.conditions().isEmpty() ? "" : ", over " + study.conditionsInWords(", ")),
        headerOf(Stream.of("policy"), columns.stream().map(MetricColumn::label)),
        rows);
  }

  private record VerdictRow(
      List<String> conditions,
      String metric,
      String policy,
      double value,
      String rival,
      double rivalValue,
      Estimate lead,
      String outcome) {
    List<String> cells(MetricColumn column) {
      return Stream.concat(
              conditions.stream(),
              Stream.of(
                  policy,
                  Words.figure(column.scaled(value)),
                  rival,
                  Words.figure(column.scaled(rivalValue)),
                  cell(lead, column),
                  outcome))
          .toList();
    }
  }

  private static void listVerdicts(StudySummary study, ResultFiles files, Section section)
      throws IOException {
    Set<String> conditions = study.conditions().keySet();
    List<VerdictRow> rows = new ArrayList<>();
    files.read(
        "verdicts.csv",
        row ->
            rows.add(
                new VerdictRow(
                    conditions.stream().map(row::text).toList(),
                    row.text("figure"),
                    row.text("policy"),
                    row.number("value"),
                    row.text("rival"),
                    row.number("rival_value"),
                    new Estimate(row.number("lead"), row.number("lead_margin")),
                    row.text("outcome"))));
    if (rows.size() > 1) {
      MetricColumn column =
          MetricColumn.of(rows.get(0).metric(), rows.stream().mapToDouble(VerdictRow::value));
      section.list(
          "Where it wins and loses, against the best rival",
          headerOf(
              conditions.stream(),
              Stream.of(
                  "policy",
                  column.withUnit("value"),
                  "best rival",
                  column.withUnit("its value"),
                  column.withUnit("lead"),
                  "outcome")),
          rows.stream().map(row -> row.cells(column)).toList());
    }
  }

  private static String cell(Estimate estimate, MetricColumn column) {
    double mean = column.scaled(estimate.mean());
    double margin = column.scaled(estimate.margin());
    if (Double.isNaN(mean)) {
      return "";
    }
    return Words.figure(mean)
        + (margin > 1e-9 * Math.abs(mean)
            ? PLUS_MINUS + Words.figure(new BigDecimal(margin, new MathContext(2)).doubleValue())
            : "");
  }

  private static List<String> headerOf(Stream<String> first, Stream<String> rest) {
    return Stream.concat(first, rest)
        .map(column -> StringUtils.capitalize(column.replaceFirst("_s$", ", s").replace('_', ' ')))
        .toList();
  }
}
