package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveReader;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Feeds map tasks whole curves. Several tasks share a large file, since the work on a curve costs
 * far more than reading it.
 */
public final class CurveInput extends WholeFileInput<NullWritable, Curve> {
  private static final long ROWS_PER_TASK = 125_000;
  private static final int MOST_TASKS_PER_FILE = 8;
  private static final int SETTINGS = 4;

  /** Every {@code shares}th curve of a file, from number {@code share} on. */
  private record Part(
      Path path, long share, long shares, long stepSeconds, String kind, List<String> metrics)
      implements WholeFile {
    static Part of(WholeFile split) {
      List<String> words = split.words();
      return new Part(
          split.path(),
          Long.parseLong(words.get(0)),
          Long.parseLong(words.get(1)),
          Long.parseLong(words.get(2)),
          words.get(3),
          words.subList(SETTINGS, words.size()));
    }

    @Override
    public List<String> words() {
      return Stream.concat(
              Stream.of(share, shares, stepSeconds, kind).map(String::valueOf), metrics.stream())
          .toList();
    }
  }

  /**
   * Makes a job read a table's curves, and returns the number of its map tasks.
   *
   * @param kind only curves of this kind; empty for all
   */
  public static int configure(Job job, CurveTable table, String kind) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (TableFile file : table.tables().files(table.name())) {
      long shares = Math.min(MOST_TASKS_PER_FILE, 1 + file.rows() / ROWS_PER_TASK);
      for (long share = 0; share < shares; share++) {
        parts.add(new Part(file.path(), share, shares, table.stepSeconds(), kind, table.metrics()));
      }
    }
    job.setInputFormatClass(CurveInput.class);
    setFiles(job, parts);
    return parts.size();
  }

  @Override
  public RecordReader<NullWritable, Curve> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    Part part = Part.of((WholeFile) split);
    return new Share(
        part,
        new CurveReader(task.getConfiguration(), part.path(), part.metrics(), part.stepSeconds()));
  }

  private static final class Share extends RecordReader<NullWritable, Curve> {
    private final Part part;
    private final CurveReader curves;
    private @Nullable Curve current;
    private long seen;

    Share(Part part, CurveReader curves) {
      this.part = part;
      this.curves = curves;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() {
      while ((current = curves.next()) != null) {
        if ((part.kind().isEmpty() || part.kind().equals(current.kind()))
            && seen++ % part.shares() == part.share()) {
          return true;
        }
      }
      return false;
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
