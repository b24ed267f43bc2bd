package myrmex.etl.ingest;

import java.io.IOException;
import java.util.List;
import myrmex.etl.mapreduce.WholeFile;
import myrmex.etl.mapreduce.WholeFileInput;
import myrmex.etl.text.Lines;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Feeds a map task the lines of one {@link Source}, keyed by line number. The value is always the
 * same reader.
 */
final class SourceInput extends WholeFileInput<LongWritable, Lines> {
  private static final String FORMAT = "myrmex.etl.format";

  static void configure(Job job, TraceFormat format, List<Source> sources) throws IOException {
    job.setInputFormatClass(SourceInput.class);
    job.getConfiguration().set(FORMAT, format.name());
    setFiles(job, sources);
  }

  static TraceFormat formatOf(JobContext job) {
    return TraceFormat.valueOf(job.getConfiguration().get(FORMAT));
  }

  static Source sourceOf(InputSplit split) {
    WholeFile file = (WholeFile) split;
    return Source.of(file.path(), file.words());
  }

  @Override
  public RecordReader<LongWritable, Lines> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    int longestLine = formatOf(task).reader().longestLine();
    Source source = sourceOf(split);
    return new NumberedLines(
        source.layout().lines(task.getConfiguration(), source.file(), longestLine));
  }

  private static final class NumberedLines extends RecordReader<LongWritable, Lines> {
    private final Lines lines;
    private final LongWritable number = new LongWritable();

    NumberedLines(Lines lines) {
      this.lines = lines;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() {
      return lines.next();
    }

    @Override
    public LongWritable getCurrentKey() {
      number.set(lines.number());
      return number;
    }

    @Override
    public Lines getCurrentValue() {
      return lines;
    }

    @Override
    public float getProgress() throws IOException {
      return lines.progress();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}
