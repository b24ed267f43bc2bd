package myrmex.etl;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.BadInputException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Feeds a map task one Parquet file of task events. The key is an event's place among all of them:
 * shard order, then line order.
 */
final class TaskEventInput extends WholeFileInput<LongWritable, TaskEvent> {
  private record Shard(Path path, long rowsBefore) implements WholeFile {
    @Override
    public List<String> words() {
      return List.of(Long.toString(rowsBefore));
    }
  }

  /**
   * Reads these files, which are in shard order. Files of one stretch have no shard missing between
   * them.
   */
  static void configure(Job job, List<TableFile> files, List<Integer> stretches)
      throws IOException {
    List<Shard> shards = new ArrayList<>();
    long rowsBefore = 0;
    for (TableFile file : files) {
      shards.add(
          new Shard(file.path(), TaskEventKey.place(stretches.get(shards.size()), rowsBefore)));
      rowsBefore += file.rows();
    }
    job.setInputFormatClass(TaskEventInput.class);
    setFiles(job, shards);
  }

  @Override
  public RecordReader<LongWritable, TaskEvent> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    WholeFile shard = (WholeFile) split;
    return new PlacedEvents(
        new TableReader(task.getConfiguration(), shard.path(), TaskEvent.COLUMNS),
        Long.parseLong(shard.words().get(0)));
  }

  private static final class PlacedEvents extends RecordReader<LongWritable, TaskEvent> {
    private final TableReader rows;
    private final long rowsBefore;
    private final LongWritable place = new LongWritable();
    private final TaskEvent event = new TaskEvent();

    PlacedEvents(TableReader rows, long rowsBefore) {
      this.rows = rows;
      this.rowsBefore = rowsBefore;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      place.set(rowsBefore + rows.rowsRead());
      try {
        return rows.next(event.row());
      } catch (BadInputException e) {
        // This ingest has just written the file, so the storage is at fault and a retry may help.
        throw new IOException("cannot read the task events back", e.getCause());
      }
    }

    @Override
    public LongWritable getCurrentKey() {
      return place;
    }

    @Override
    public TaskEvent getCurrentValue() {
      return event;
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
