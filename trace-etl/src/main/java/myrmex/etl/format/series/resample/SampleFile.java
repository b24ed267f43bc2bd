package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.parquet.io.api.Binary;

/** One file of {@code samples} as a map task reads it: the fixed columns, and then its values. */
final class SampleFile {
  private static final int ROW_BITS = 40;
  private static final List<String> FIXED = SampleTable.FIXED_COLUMNS;

  static final int NAME = FIXED.indexOf(SampleTable.NAME);
  static final int TIME = FIXED.indexOf(SampleTable.TIME_US);
  static final int LABEL = FIXED.indexOf(SeriesGrid.LABELS.get(0));
  static final int LINE = FIXED.indexOf(SampleTable.LINE);
  private static final int METRIC = FIXED.indexOf(SampleTable.METRIC);
  static final int FIRST_VALUE = FIXED.size();

  private final List<String> valueColumns;
  private final List<String> metrics;
  private final Map<Binary, int[]> byName = new HashMap<>();

  SampleFile(MapContext<?, ?, ?, ?> task) {
    valueColumns = valuesAmong(RowInput.columnsOf(task.getInputSplit()));
    metrics = SeriesGrid.from(task.getConfiguration()).metrics();
  }

  /** For each value of a row, the number of its metric. Like rows get the same array. */
  int[] metricsOf(Row sample) {
    return byName.computeIfAbsent(
        sample.getText(METRIC),
        name ->
            metricsOf(name.toStringUsingUTF8(), valueColumns).stream()
                .mapToInt(metrics::indexOf)
                .toArray());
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

  /** The number of the file that holds the row at this place. */
  static int fileAt(long place) {
    return (int) (place >> ROW_BITS);
  }

  /** The number of that row in its file. */
  static long rowAt(long place) {
    return place & ((1L << ROW_BITS) - 1);
  }

  /** The files that have samples from this time on, each with its own columns of values. */
  static List<RowInput.Part> partsFrom(long time, List<TableFile> files) {
    List<RowInput.Part> parts = new ArrayList<>();
    for (int number = 0; number < files.size(); number++) {
      TableFile file = files.get(number);
      List<String> columns = new ArrayList<>(FIXED);
      columns.addAll(valuesAmong(file.columns()));
      if (file.overlaps(new TimeRange(time, Long.MAX_VALUE))) {
        parts.add(new RowInput.Part(file, SampleTable.TABLE, columns, (long) number << ROW_BITS));
      }
    }
    return parts;
  }

  /** Whether its rows name their metric. */
  static boolean namesMetrics(TableFile file) {
    return file.columns().contains(SampleTable.METRIC);
  }

  /** The metrics that its rows name, or one more than the limit. */
  static List<String> namedMetrics(Configuration conf, TableFile file) throws IOException {
    Set<Binary> seen = new HashSet<>();
    SortedSet<String> named = new TreeSet<>();
    Row row = new Row(1);
    try (TableReader rows =
        new TableReader(conf, file.rowSpan(), List.of(SampleTable.METRIC), TimeRange.ALL)) {
      while (named.size() <= SampleTable.MOST_COLUMNS && rows.next(row)) {
        if (seen.add(row.getText(0))) {
          named.addAll(metricsOf(row.getString(0), valuesAmong(file.columns())));
        }
      }
    }
    return List.copyOf(named);
  }

  /** Those that headers name, in their order, and then those that rows name, sorted. */
  static List<String> metricsIn(List<TableFile> files, Collection<List<String>> namedByFile) {
    List<String> named = namedByFile.stream().flatMap(List::stream).distinct().sorted().toList();
    if (named.size() > SampleTable.MOST_COLUMNS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the rows name more than the limit of %d metrics. Export fewer.",
              SampleTable.MOST_COLUMNS));
    }
    Stream<String> ofHeaders =
        files.stream()
            .filter(file -> !namesMetrics(file))
            .flatMap(file -> valuesAmong(file.columns()).stream());
    return Stream.concat(ofHeaders, named.stream()).distinct().toList();
  }

  private static List<String> valuesAmong(List<String> columns) {
    return columns.stream().filter(column -> !FIXED.contains(column)).toList();
  }
}
