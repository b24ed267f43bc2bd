package myrmex.etl.schema;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Row;
import myrmex.etl.table.RowSpan;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;

/**
 * A table with the columns of {@code series}, as whole curves.
 *
 * @param ofLoad whether it has the curves of a job log's cluster and queues, or all others. They
 *     share no metric.
 */
public record CurveTable(
    Dataset tables, String name, List<String> metrics, long stepSeconds, boolean ofLoad) {
  /** The name of the one that ingest writes. */
  public static final String SERIES = SeriesGrid.TABLE;

  /** Files with one value under this footer key hold the same curves, at different times. */
  public static final String PARTITION_KEY = "myrmex.partition";

  /** The partition of a job log's cluster and queues. */
  public static final String LOAD_PARTITION = "-1";

  private static final long ROWS_PER_TASK = 500_000;
  private static final int MOST_TASKS_PER_PARTITION = 8;

  /** One without the curves of a job log's load. */
  public CurveTable(Dataset tables, String name, List<String> metrics, long stepSeconds) {
    this(tables, name, metrics, stepSeconds, false);
  }

  /** The table of this name, if the folder has it, without the curves of {@link #loadIn}. */
  public static Optional<CurveTable> in(Dataset tables, String name) throws IOException {
    List<TableFile> files = tables.files(name);
    List<String> notMetrics = new ArrayList<>(CurveReader.FIXED_COLUMNS);
    if (files.stream().anyMatch(CurveTable::holdsLoad)) {
      notMetrics.addAll(SeriesKind.LOAD_METRICS);
    }
    return files.stream()
        .filter(file -> !holdsLoad(file))
        .findFirst()
        .map(
            file ->
                new CurveTable(
                    tables,
                    name,
                    file.columns().stream().filter(column -> !notMetrics.contains(column)).toList(),
                    stepOf(file)));
  }

  /** The curves of a job log's cluster and queues, if the folder has them. */
  public static Optional<CurveTable> loadIn(Dataset tables) throws IOException {
    return tables.files(SERIES).stream()
        .filter(CurveTable::holdsLoad)
        .findFirst()
        .map(file -> new CurveTable(tables, SERIES, SeriesKind.LOAD_METRICS, stepOf(file), true));
  }

  /** Those of {@link #in} and {@link #loadIn} that the folder's {@code series} has. */
  public static Stream<CurveTable> allIn(Dataset tables) throws IOException {
    return Stream.concat(in(tables, SERIES).stream(), loadIn(tables).stream());
  }

  /** Whether a file has the curves of {@link #loadIn}, which share their files with no others. */
  public static boolean holdsLoad(TableFile file) {
    return LOAD_PARTITION.equals(file.footer().get(PARTITION_KEY));
  }

  static long stepOf(TableFile file) {
    return Long.parseLong(Objects.requireNonNull(file.footer().get(DatasetManifest.STEP_KEY)));
  }

  /**
   * Divides the curves among tasks. Several tasks share a large partition, since the work on a
   * curve costs far more than reading it.
   *
   * @param kind only curves of this kind; empty for all
   */
  public List<CurveSplit> splits(String kind) throws IOException {
    boolean oneCurve = kind.equals(SeriesKind.CLUSTER.toString());
    return splits(kind, oneCurve ? 1 : MOST_TASKS_PER_PARTITION);
  }

  private List<CurveSplit> splits(String kind, int mostShares) throws IOException {
    Map<Integer, List<RowSpan>> partitions = new TreeMap<>();
    for (TableFile file : files()) {
      String partition = file.footer().get(PARTITION_KEY);
      List<RowSpan> spans =
          partitions.computeIfAbsent(
              partition == null ? Dataset.numberOf(file.path()) : Integer.parseInt(partition),
              unused -> new ArrayList<>());
      if (file.overlaps(tables.range())) {
        spans.add(file.rowSpan());
      }
    }
    List<CurveSplit> splits = new ArrayList<>();
    for (List<RowSpan> spans : partitions.values()) {
      long rows = spans.stream().mapToLong(RowSpan::rows).sum();
      int shares = (int) Math.min(mostShares, 1 + rows / ROWS_PER_TASK);
      for (int share = 0; share < shares; share++) {
        splits.add(
            new CurveSplit(
                spans, share, shares, kind, List.copyOf(metrics), stepSeconds, tables.range()));
      }
    }
    return splits;
  }

  private List<TableFile> files() throws IOException {
    return tables.files(name).stream().filter(file -> holdsLoad(file) == ofLoad).toList();
  }

  /** Those of its files that reach into the range. */
  public long rows() throws IOException {
    return files().stream()
        .filter(file -> file.overlaps(tables.range()))
        .mapToLong(TableFile::rows)
        .sum();
  }

  /** From its first to its last time, within the range; empty if it has no row there. */
  public Optional<TimeRange> range() throws IOException {
    TimeRange limit = tables.range();
    return files().stream()
        .filter(file -> file.overlaps(limit))
        .map(TableFile::range)
        .reduce(TimeRange::span)
        .map(
            all ->
                new TimeRange(
                    Math.max(all.sinceMicros(), limit.sinceMicros()),
                    Math.min(all.untilMicros(), limit.untilMicros())));
  }

  /** The same table with only these metrics, in this order. */
  public CurveTable select(List<String> chosen) {
    return new CurveTable(tables, name, chosen, stepSeconds, ofLoad);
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
    for (CurveSplit split : splits("", 1)) {
      try (CurveReader reader = split.open(tables.conf())) {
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
