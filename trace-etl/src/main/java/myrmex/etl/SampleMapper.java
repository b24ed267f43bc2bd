package myrmex.etl;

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
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * Sorts the rows of {@code samples} by series, time, ingest and place, as records with a column for
 * each of the folder's metrics. There NaN is an empty cell, and null a metric that the row is not
 * about. A {@link StepSurvey} stretch sorts before its first sample, as a record without an ingest
 * that has its step in its metric's column.
 */
final class SampleMapper extends Mapper<LongWritable, Row, SortKey, Row> {
  // The columns of a record.
  static final int TIME = 0;
  static final int INGEST = 1;
  static final int FILE = 2;
  static final int LINE = 3;
  static final int FIRST_LABEL = 4;
  static final int FIRST_METRIC = FIRST_LABEL + SeriesGrid.LABELS.size();

  private static final int ROW_BITS = 40;
  private static final List<String> FIXED = SeriesLayout.FIXED_COLUMNS;
  private static final int RAW_NAME = FIXED.indexOf(SeriesLayout.NAME);
  private static final int RAW_TIME = FIXED.indexOf(SeriesLayout.TIME_US);
  private static final int RAW_LABEL = FIXED.indexOf(SeriesGrid.LABELS.get(0));
  private static final int RAW_LINE = FIXED.indexOf(SeriesLayout.LINE);
  private static final int RAW_METRIC = FIXED.indexOf(SeriesLayout.METRIC);

  private final SortKey key = new SortKey();

  /** The files of {@code samples}, each with its own columns of values. */
  static List<RowInput.Part> partsOf(TableFolder tables) throws IOException {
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
  static List<String> metricsIn(TableFolder tables) throws IOException {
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

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    List<String> metrics = SeriesGrid.from(task.getConfiguration()).metrics();
    Row record = new Row(FIRST_METRIC + metrics.size());
    if (RowInput.tableOf(task.getInputSplit()).equals(SeriesLayout.TABLE)) {
      mapSamples(task, metrics, record);
      return;
    }
    long usualStep = SampleSeries.usualStep(task.getConfiguration());
    while (task.nextKeyValue()) {
      Row row = task.getCurrentValue();
      record.clear();
      record.copy(TIME, row, StepSurvey.FROM);
      record.setLong(
          FIRST_METRIC + row.getInt(StepSurvey.METRIC),
          StepSurvey.rhythmOf(row).holdSeconds(usualStep));
      write(task, row.getText(StepSurvey.NAME), -1, record);
    }
  }

  private void mapSamples(Context task, List<String> metrics, Row record)
      throws IOException, InterruptedException {
    TableFile file =
        TableFile.read(task.getConfiguration(), ((WholeFile) task.getInputSplit()).path());
    IngestHistory history = IngestHistory.of(file);
    List<String> columns = valueColumnsOf(file);
    Map<Binary, int[]> targets = new HashMap<>();
    for (long number = 0; task.nextKeyValue(); number++) {
      Row sample = task.getCurrentValue();
      record.clear();
      record.copy(TIME, sample, RAW_TIME);
      record.setLong(INGEST, history.ingestOf(number));
      record.setLong(FILE, task.getCurrentKey().get() >> ROW_BITS);
      record.copy(LINE, sample, RAW_LINE);
      IntStream.range(0, SeriesGrid.LABELS.size())
          .forEach(label -> record.copy(FIRST_LABEL + label, sample, RAW_LABEL + label));
      int[] target =
          targets.computeIfAbsent(
              sample.getText(RAW_METRIC),
              name ->
                  metricsOf(name.toStringUsingUTF8(), columns).stream()
                      .mapToInt(metrics::indexOf)
                      .toArray());
      for (int i = 0; i < target.length; i++) {
        record.setDouble(FIRST_METRIC + target[i], sample.getDoubleOrNaN(FIXED.size() + i));
      }
      write(task, sample.getText(RAW_NAME), record.getLong(INGEST), record);
    }
  }

  private void write(Context task, Binary series, long ingest, Row record)
      throws IOException, InterruptedException {
    key.clear().add(series).endPartition().endGroup().add(record.getLong(TIME));
    task.write(key.add(ingest).add(task.getCurrentKey().get()), record);
  }
}
