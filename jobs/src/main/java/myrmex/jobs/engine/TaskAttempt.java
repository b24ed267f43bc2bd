package myrmex.jobs.engine;

import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One try at a task. A cluster may try it again, even while this one still runs.
 *
 * @param cores how many threads it may keep busy
 */
public record TaskAttempt(Configuration conf, int cores) {
  /** Writes the file under another name. */
  @FunctionalInterface
  public interface Drafter {
    void write(Path draft) throws IOException;
  }

  /** Writes a file that has its name only once it is whole. */
  public void writeWhole(Path file, Drafter drafter) throws IOException {
    Path draft = new Path(file.getParent(), "_" + file.getName() + "." + UUID.randomUUID());
    drafter.write(draft);
    FileSystem fs = file.getFileSystem(conf);
    fs.delete(file, false);
    if (!fs.rename(draft, file)) {
      throw new IOException("cannot move " + draft + " to " + file);
    }
  }
}
