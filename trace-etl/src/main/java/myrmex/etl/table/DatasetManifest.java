package myrmex.etl.table;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import myrmex.core.FormatVersion;
import myrmex.core.TimeRange;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The list of a dataset's Parquet files, so that a reader opens only those that it needs. All of it
 * is also in the files' footers.
 *
 * @param format of the log, if the tables were ingested from one
 * @param stepS of the series, if there are any
 * @param units of the columns that have one
 * @param schemas the distinct lists of columns
 * @param files in the order in which a table's rows are read
 */
public record DatasetManifest(
    int formatVersion,
    @Nullable String format,
    @Nullable Long stepS,
    Map<String, String> units,
    List<List<String>> schemas,
    List<Entry> files) {
  /** The name of its file. */
  public static final String FILE = "_dataset.json";

  /** The footer key of a raw file's format. */
  public static final String FORMAT_KEY = "myrmex.trace_format";

  /** The footer key of the input file whose rows a raw file holds. */
  public static final String SOURCE_KEY = "myrmex.source";

  /** The footer key of what a raw file's rows take from the name of their input file. */
  public static final String NAMED_KEY = "myrmex.named";

  /** The footer key of the step of a table of curves. */
  public static final String STEP_KEY = "myrmex.step_s";

  private static final Map<String, String> UNIT_OF_SUFFIX =
      Map.of("s", "s", "time", "s", "us", "us", "pct", "%", "bytes", "B", "kb", "KiB", "w", "W");

  /**
   * A {@link TableFile}.
   *
   * @param schema an index into the schemas
   * @param sinceUs null if the times of the rows are unknown
   */
  record Entry(
      String table,
      String file,
      long bytes,
      long firstRow,
      long rows,
      int schema,
      @Nullable Long sinceUs,
      @Nullable Long untilUs,
      Map<String, String> footer) {}

  /** Lists these files, each of which lies in the folder of its table. */
  static DatasetManifest of(List<TableFile> files) {
    List<List<String>> schemas = files.stream().map(TableFile::columns).distinct().toList();
    Map<String, String> units = new TreeMap<>();
    for (String column : schemas.stream().flatMap(List::stream).toList()) {
      String unit = UNIT_OF_SUFFIX.get(column.substring(column.lastIndexOf('_') + 1));
      if (unit != null && (column.equals("time") || !column.endsWith("time"))) {
        units.put(column, unit);
      }
    }
    return new DatasetManifest(
        FormatVersion.DATASET.current(),
        firstValue(files, FORMAT_KEY).orElse(null),
        firstValue(files, STEP_KEY).map(Long::valueOf).orElse(null),
        units,
        schemas,
        files.stream().map(file -> entryOf(file, schemas.indexOf(file.columns()))).toList());
  }

  private static Optional<String> firstValue(List<TableFile> files, String key) {
    return files.stream().map(file -> file.footer().get(key)).filter(Objects::nonNull).findFirst();
  }

  private static Entry entryOf(TableFile file, int schema) {
    boolean timed = !file.range().equals(TimeRange.ALL);
    return new Entry(
        file.table(),
        file.path().getName(),
        file.bytes(),
        file.firstRow(),
        file.rows(),
        schema,
        timed ? file.range().sinceMicros() : null,
        timed ? file.range().untilMicros() : null,
        file.footer());
  }

  List<String> tables() {
    return files.stream().map(Entry::table).distinct().toList();
  }

  /** The files of a table as they were written, below this folder. */
  List<TableFile> filesOf(String table, Path root) {
    return files.stream()
        .filter(entry -> entry.table().equals(table))
        .map(
            entry ->
                new TableFile(
                    new Path(new Path(root, table), entry.file()),
                    entry.bytes(),
                    entry.firstRow(),
                    entry.rows(),
                    schemas.get(entry.schema()),
                    entry.sinceUs() == null || entry.untilUs() == null
                        ? TimeRange.ALL
                        : new TimeRange(entry.sinceUs(), entry.untilUs()),
                    entry.footer()))
        .toList();
  }
}
