package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableReader;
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
      return Stream.concat(Stream.of(table, Long.toString(firstPlace)), columns.stream()).toList();
    }
  }

  /** All files of a table; none if there is no such table. */
  public static List<Part> partsOf(Dataset tables, String table, List<String> columns)
      throws IOException {
    List<Part> parts = new ArrayList<>();
    long rowsBefore = 0;
    for (TableFile file : tables.files(table)) {
      parts.add(new Part(file, table, columns, rowsBefore));
      rowsBefore += file.rows();
    }
    return parts;
  }

  public static void configure(Job job, List<Part> parts) throws IOException {
    job.setInputFormatClass(RowInput.class);
    setFiles(job, parts);
  }

  public static String tableOf(InputSplit split) {
    return ((WholeFile) split).words().get(0);
  }

  @Override
  public RecordReader<LongWritable, Row> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    WholeFile part = (WholeFile) split;
    List<String> columns = part.words().subList(2, part.words().size());
    return new PlacedRows(
        new TableReader(task.getConfiguration(), part.path(), columns),
        new Row(columns.size()),
        Long.parseLong(part.words().get(1)));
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
      place.set(firstPlace + rows.rowsRead());
      try {
        return rows.next(row);
      } catch (BadInputException e) {
        // This ingest has just written the file, so the storage is at fault and a retry may help.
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
