package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveReader;
import myrmex.etl.schema.CurveSplit;
import myrmex.etl.schema.CurveTable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Feeds each map task the curves of one {@link CurveSplit}. */
public final class CurveInput extends WholeFileInput<NullWritable, Curve> {
  private record Part(Path path, List<String> words) implements WholeFile {}

  /**
   * Makes a job read a table's curves, and returns the number of its map tasks.
   *
   * @param kind only curves of this kind; empty for all
   */
  public static int configure(Job job, CurveTable table, String kind) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (CurveSplit split : table.splits(kind)) {
      Path first = split.files().isEmpty() ? table.tables().root() : split.files().get(0).path();
      parts.add(new Part(first, List.of(TaskSetting.encode(split))));
    }
    job.setInputFormatClass(CurveInput.class);
    setFiles(job, parts);
    return parts.size();
  }

  @Override
  public RecordReader<NullWritable, Curve> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    CurveSplit curves = TaskSetting.decode(((WholeFile) split).words().get(0), CurveSplit.class);
    return new Curves(curves.open(task.getConfiguration()));
  }

  private static final class Curves extends RecordReader<NullWritable, Curve> {
    private final CurveReader curves;
    private @Nullable Curve current;

    Curves(CurveReader curves) {
      this.curves = curves;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() {
      return (current = curves.next()) != null;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public Curve getCurrentValue() {
      return Objects.requireNonNull(current);
    }

    @Override
    public float getProgress() {
      return curves.progress();
    }

    @Override
    public void close() throws IOException {
      curves.close();
    }
  }
}
