package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.RowSpan;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Feeds a map task some columns of one Parquet file. The key is a row's place among the rows of its
 * table: file order, then row order.
 */
public final class RowInput extends WholeFileInput<LongWritable, Row> {
  /**
   * One file to read.
   *
   * @param columns a column that the file lacks is null in every row
   * @param firstPlace the key of its first row
   */
  public record Part(TableFile file, String table, List<String> columns, long firstPlace)
      implements WholeFile {
    @Override
    public Path path() {
      return file.path();
    }

    @Override
    public List<String> words() {
      Stream<Object> numbers = Stream.of(table, firstPlace, file.firstRow(), file.rows());
      return Stream.concat(numbers.map(String::valueOf), columns.stream()).toList();
    }
  }

  /** All files of a table; none if there is no such table. */
  public static List<Part> partsOf(Dataset tables, String table, List<String> columns)
      throws IOException {
    return partsOf(tables.files(table), columns);
  }

  /** These files of one table. */
  public static List<Part> partsOf(List<TableFile> files, List<String> columns) {
    List<Part> parts = new ArrayList<>();
    long rowsBefore = 0;
    for (TableFile file : files) {
      parts.add(new Part(file, file.table(), columns, rowsBefore));
      rowsBefore += file.rows();
    }
    return parts;
  }

  /** Makes a job leave out the rows that have a time outside this range. */
  public static void limitTo(Job job, TimeRange range) {
    TaskSetting.put(job, range);
  }

  public static void configure(Job job, List<Part> parts) throws IOException {
    job.setInputFormatClass(RowInput.class);
    setFiles(job, parts);
  }

  public static String tableOf(InputSplit split) {
    return ((WholeFile) split).words().get(0);
  }

  /** The columns of the task's rows. */
  public static List<String> columnsOf(InputSplit split) {
    List<String> words = ((WholeFile) split).words();
    return words.subList(4, words.size());
  }

  @Override
  public RecordReader<LongWritable, Row> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    WholeFile part = (WholeFile) split;
    long[] numbers = part.words().subList(1, 4).stream().mapToLong(Long::parseLong).toArray();
    Configuration conf = task.getConfiguration();
    TimeRange range = TaskSetting.find(conf, TimeRange.class).orElse(TimeRange.ALL);
    List<String> columns = columnsOf(split);
    return new PlacedRows(
        new TableReader(conf, new RowSpan(part.path(), numbers[1], numbers[2]), columns, range),
        new Row(columns.size()),
        numbers[0]);
  }

  private static final class PlacedRows extends RecordReader<LongWritable, Row> {
    private final TableReader rows;
    private final Row row;
    private final long firstPlace;
    private final LongWritable place = new LongWritable();

    PlacedRows(TableReader rows, Row row, long firstPlace) {
      this.rows = rows;
      this.row = row;
      this.firstPlace = firstPlace;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      try {
        boolean more = rows.next(row);
        place.set(firstPlace + rows.rowsRead() - 1);
        return more;
      } catch (BadInputException e) {
        // The file was whole when it was written, so the storage is at fault and a retry may help.
        throw new IOException("cannot read a table back: " + e.getMessage(), e.getCause());
      }
    }

    @Override
    public LongWritable getCurrentKey() {
      return place;
    }

    @Override
    public Row getCurrentValue() {
      return row;
    }

    @Override
    public float getProgress() {
      return rows.progress();
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }
}
