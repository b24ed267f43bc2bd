package myrmex.etl.schema;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import org.apache.hadoop.fs.Path;

/** A table with the columns of {@code series}, as whole curves. */
public record CurveTable(Dataset tables, String name, List<String> metrics, long stepSeconds) {
  /** The name of the one that ingest writes. */
  public static final String SERIES = SeriesGrid.TABLE;

  /** The table of this name, if the folder has it. */
  public static Optional<CurveTable> in(Dataset tables, String name) throws IOException {
    List<Path> paths = tables.paths(name);
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    TableFile file = TableFile.read(tables.conf(), paths.get(0));
    List<String> metrics =
        file.columns().stream()
            .filter(column -> !CurveReader.FIXED_COLUMNS.contains(column))
            .toList();
    return Optional.of(
        new CurveTable(
            tables,
            name,
            metrics,
            Long.parseLong(Objects.requireNonNull(file.footer().get(SeriesGrid.STEP_KEY)))));
  }

  /** The same table with only these metrics, in this order. */
  public CurveTable select(List<String> chosen) {
    return new CurveTable(tables, name, chosen, stepSeconds);
  }

  /** All curves, for a table that is known to be small. */
  public List<Curve> load() throws IOException {
    List<Curve> curves = new ArrayList<>();
    scan(curves::add);
    return curves;
  }

  /** Streams the curves. */
  public void scan(Consumer<Curve> sink) throws IOException {
    scan(Long.MAX_VALUE, sink);
  }

  /**
   * Streams whole curves until they have had so many points, and returns whether those were all.
   */
  public boolean scan(long points, Consumer<Curve> sink) throws IOException {
    long left = points;
    for (Path file : tables.paths(name)) {
      try (CurveReader reader = new CurveReader(tables.conf(), file, metrics, stepSeconds)) {
        for (Curve curve; (curve = reader.next()) != null; ) {
          if (left <= 0) {
            return false;
          }
          left -= curve.size();
          sink.accept(curve);
        }
      }
    }
    return true;
  }

  /** Writes the table as one file. The curves have its metrics. */
  public void write(Iterable<Curve> curves) throws IOException {
    Table table = SeriesGrid.ofSeconds(stepSeconds, 0, metrics).table();
    Row row = new Row(table);
    int time = table.indexOf("time");
    try (TableWriter file = new TableWriter(tables.conf(), tables.fileOf(name, 0), table)) {
      file.addToFooter(table.footer());
      for (Curve curve : curves) {
        row.setText(table.indexOf("series"), curve.name());
        row.setText(table.indexOf("kind"), curve.kind());
        Curve.LABELS.forEach(
            label -> row.setText(table.indexOf(label), curve.labels().getOrDefault(label, "")));
        for (int point = 0; point < curve.size(); point++) {
          row.setLong(time, curve.times()[point]);
          for (int metric = 0; metric < metrics.size(); metric++) {
            row.setDoubleOrNull(time + 1 + metric, curve.values()[metric][point]);
          }
          file.write(row);
        }
      }
    }
  }
}
