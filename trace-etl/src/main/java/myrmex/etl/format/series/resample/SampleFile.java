package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import myrmex.core.BadInputException;
import myrmex.etl.format.series.SeriesLayout;
import myrmex.etl.format.series.SeriesParser;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.WholeFile;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.parquet.io.api.Binary;

/** One file of {@code samples} as a map task reads it: the fixed columns, and then its values. */
final class SampleFile {
  private static final int ROW_BITS = 40;
  private static final List<String> FIXED = SeriesLayout.FIXED_COLUMNS;
  static final int NAME = FIXED.indexOf(SeriesLayout.NAME);
  static final int TIME = FIXED.indexOf(SeriesLayout.TIME_US);
  static final int LABEL = FIXED.indexOf(SeriesGrid.LABELS.get(0));
  static final int LINE = FIXED.indexOf(SeriesLayout.LINE);
  private static final int METRIC = FIXED.indexOf(SeriesLayout.METRIC);
  static final int FIRST_VALUE = FIXED.size();

  private final TableFile file;
  private final List<String> metrics;
  private final Map<Binary, int[]> byName = new HashMap<>();

  SampleFile(MapContext<?, ?, ?, ?> task) throws IOException {
    file = TableFile.read(task.getConfiguration(), ((WholeFile) task.getInputSplit()).path());
    metrics = SeriesGrid.from(task.getConfiguration()).metrics();
  }

  IngestHistory history() {
    return IngestHistory.of(file);
  }

  /** For each value of a row, the number of its metric. Like rows get the same array. */
  int[] metricsOf(Row sample) {
    return byName.computeIfAbsent(
        sample.getText(METRIC),
        name ->
            metricsOf(name.toStringUsingUTF8(), valueColumnsOf(file)).stream()
                .mapToInt(metrics::indexOf)
                .toArray());
  }

  /** The number of the file that holds the row at this place. */
  static long numberAt(long place) {
    return place >> ROW_BITS;
  }

  /** The files of {@code samples}, each with its own columns of values. */
  static List<RowInput.Part> partsOf(Dataset tables) throws IOException {
    List<RowInput.Part> parts = new ArrayList<>();
    for (TableFile file : tables.files(SeriesLayout.TABLE)) {
      List<String> columns = new ArrayList<>(FIXED);
      columns.addAll(valueColumnsOf(file));
      // The place of a row is then its file's number and its own.
      parts.add(
          new RowInput.Part(file, SeriesLayout.TABLE, columns, (long) parts.size() << ROW_BITS));
    }
    return parts;
  }

  /** Those that headers name, in their order, and then those that rows name, sorted. */
  static List<String> metricsIn(Dataset tables) throws IOException {
    Set<String> metrics = new LinkedHashSet<>();
    SortedSet<String> named = new TreeSet<>();
    Row row = new Row(1);
    for (TableFile file : tables.files(SeriesLayout.TABLE)) {
      List<String> columns = valueColumnsOf(file);
      if (!file.columns().contains(SeriesLayout.METRIC)) {
        metrics.addAll(columns);
        continue;
      }
      Set<Binary> seen = new LinkedHashSet<>();
      try (TableReader rows =
          new TableReader(tables.conf(), file.path(), List.of(SeriesLayout.METRIC))) {
        while (named.size() <= SeriesParser.MOST_COLUMNS && rows.next(row)) {
          if (seen.add(row.getText(0))) {
            named.addAll(metricsOf(row.getString(0), columns));
          }
        }
      }
    }
    metrics.addAll(named);
    if (named.size() > SeriesParser.MOST_COLUMNS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the rows name more than the limit of %d metrics. Export fewer.",
              SeriesParser.MOST_COLUMNS));
    }
    return List.copyOf(metrics);
  }

  private static List<String> valueColumnsOf(TableFile file) {
    return file.columns().stream().filter(column -> !FIXED.contains(column)).toList();
  }

  /** The metrics in the columns of values of a row that has this metric name, or none. */
  private static List<String> metricsOf(String name, List<String> columns) {
    if (name.isEmpty()) {
      return columns;
    }
    return columns.size() == 1
        ? List.of(name)
        : columns.stream().map(column -> name + "_" + column).toList();
  }
}
