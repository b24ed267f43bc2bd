package myrmex.jobs.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.grid.study.Aggregate;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Metric;
import myrmex.grid.study.StudyResults;
import myrmex.grid.study.Verdict;
import myrmex.jobs.stage.Workspace;

/** Writes the three CSV files that every study has. */
record StudyFiles(
    StudyResults results, List<String> conditions, List<Metric> metrics, Workspace workspace) {
  private static final String MARGIN = "_margin";

  static void write(StudyResults results, Workspace workspace) throws IOException {
    StudyFiles files = new StudyFiles(results, results.conditions(), results.metrics(), workspace);
    files.writeRepetitions();
    files.writeMeans();
    files.writeVerdicts();
  }

  private void writeRepetitions() throws IOException {
    try (CsvOutput csv =
        create(
            "repetitions.csv",
            Stream.concat(Stream.of("seed"), metrics.stream().map(Metric::key)))) {
      for (StudyResults.Repetition repetition : results.repetitions()) {
        for (Measurement run : repetition.runs()) {
          row(
              csv,
              run.conditions(),
              run.policy(),
              Stream.concat(Stream.of(repetition.seed()), metrics.stream().map(run::get)));
        }
      }
    }
  }

  private void writeMeans() throws IOException {
    try (CsvOutput csv =
        create(
            "results.csv",
            metrics.stream().flatMap(metric -> Stream.of(metric.key(), metric.key() + MARGIN)))) {
      for (Aggregate means : results.aggregates()) {
        row(
            csv,
            means.conditions(),
            means.policy(),
            metrics.stream()
                .map(means::get)
                .flatMap(estimate -> Stream.of(estimate.mean(), estimate.margin())));
      }
    }
  }

  private void writeVerdicts() throws IOException {
    Metric metric = results.study().hypothesis().metric();
    try (CsvOutput csv =
        create(
            "verdicts.csv",
            Stream.of(
                "rival", "figure", "value", "rival_value", "lead", "lead" + MARGIN, "outcome"))) {
      for (Verdict verdict : results.verdicts()) {
        Aggregate proposed = verdict.proposed();
        row(
            csv,
            proposed.conditions(),
            proposed.policy(),
            Stream.of(
                verdict.rival().policy(),
                metric.key(),
                proposed.get(metric).mean(),
                verdict.rival().get(metric).mean(),
                verdict.lead().mean(),
                verdict.lead().margin(),
                verdict.outcome()));
      }
    }
  }

  private CsvOutput create(String file, Stream<String> columns) throws IOException {
    List<String> header = new ArrayList<>(conditions);
    header.add("policy");
    columns.forEach(header::add);
    header.add("basis");
    return workspace.createCsv(file, header);
  }

  private void row(CsvOutput csv, Map<String, String> under, String policy, Stream<?> cells) {
    List<Object> row = new ArrayList<>();
    conditions.forEach(condition -> row.add(under.getOrDefault(condition, "")));
    row.add(policy);
    cells.forEach(cell -> row.add(cell instanceof Double number && number.isNaN() ? "" : cell));
    row.add("simulated");
    csv.row(row.toArray());
  }
}
