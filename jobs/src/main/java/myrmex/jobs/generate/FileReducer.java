package myrmex.jobs.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.synthetic.SyntheticTrace;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes sorted lines to their files, below the attempt's work path. Its own output is each file's
 * table and number of rows.
 */
final class FileReducer extends Reducer<BytesWritable, Text, Text, LongWritable> {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Higher levels take most of the stage's time, for files that are only a little smaller. */
  private static final int GZIP_LEVEL = 3;

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    List<SyntheticTrace.File> files =
        TaskSetting.get(task.getConfiguration(), TraceSpec.class).trace().files();
    boolean more = task.nextKey();
    while (more) {
      int index = LineKey.fileOf(task.getCurrentKey());
      SyntheticTrace.File file = files.get(index);
      long rows = 0;
      try (OutputStream out = create(file, task)) {
        for (String line : file.header()) {
          out.write((line + "\n").getBytes(UTF_8));
        }
        for (; more && LineKey.fileOf(task.getCurrentKey()) == index; more = task.nextKey()) {
          for (Text line : task.getValues()) {
            out.write(line.getBytes(), 0, line.getLength());
            out.write('\n');
            rows++;
          }
        }
      }
      task.write(new Text(file.table()), new LongWritable(rows));
    }
  }

  private static OutputStream create(SyntheticTrace.File file, Context task)
      throws IOException, InterruptedException {
    Path path = new Path(FileOutputFormat.getWorkOutputPath(task), file.path());
    GzipParameters gzip = new GzipParameters();
    gzip.setCompressionLevel(GZIP_LEVEL);
    gzip.setBufferSize(BUFFER_BYTES);
    OutputStream stored = path.getFileSystem(task.getConfiguration()).create(path);
    return new BufferedOutputStream(
        file.path().endsWith(".gz") ? new GzipCompressorOutputStream(stored, gzip) : stored,
        BUFFER_BYTES);
  }
}
