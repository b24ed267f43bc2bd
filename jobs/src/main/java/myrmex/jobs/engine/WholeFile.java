package myrmex.jobs.engine;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Lets a task write a file that has its name only once it is whole, however many attempts there
 * are.
 */
public final class WholeFile {
  /** Writes the file under another name. */
  @FunctionalInterface
  public interface Drafter {
    void write(Path draft) throws IOException;
  }

  private WholeFile() {}

  public static void write(Path file, TaskAttemptContext task, Drafter drafter) throws IOException {
    Path draft = new Path(file.getParent(), "_" + file.getName() + "." + task.getTaskAttemptID());
    drafter.write(draft);
    FileSystem fs = file.getFileSystem(task.getConfiguration());
    fs.delete(file, false);
    if (!fs.rename(draft, file)) {
      throw new IOException("cannot move " + draft + " to " + file);
    }
  }
}
