package myrmex.benchmarks.grid;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.grid.study.Estimate;
import org.apache.commons.lang3.math.NumberUtils;

/** A CSV file that a {@code grid} command wrote. */
record StudyRows(List<NamedCsvRecord> rows) {
  static StudyRows of(Bench.Run run, String file) throws IOException {
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().ofNamedCsvRecord(run.folder().resolve(file))) {
      return new StudyRows(csv.stream().toList());
    }
  }

  StudyRows where(String column, Predicate<String> test) {
    return new StudyRows(rows.stream().filter(row -> test.test(row.getField(column))).toList());
  }

  double[] numbers(String column) {
    return rows.stream().mapToDouble(row -> Double.parseDouble(row.getField(column))).toArray();
  }

  /** These columns, under their own names. One that has a margin shows it. */
  Table table(String... columns) {
    Table table =
        new Table(Arrays.stream(columns).map(column -> "`" + column + "`").toArray(String[]::new));
    rows.forEach(
        row -> table.row(Arrays.stream(columns).map(column -> cell(row, column)).toArray()));
    return table;
  }

  private static String cell(NamedCsvRecord row, String column) {
    String text = row.getField(column);
    if (!NumberUtils.isParsable(text)) {
      return text;
    }
    double margin = row.findField(column + "_margin").map(NumberUtils::toDouble).orElse(0.0);
    return Table.estimate(new Estimate(Double.parseDouble(text), margin));
  }
}
