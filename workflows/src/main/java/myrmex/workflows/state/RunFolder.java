package myrmex.workflows.state;

import java.io.Closeable;
import java.io.IOException;
import myrmex.core.BadInputException;
import myrmex.workflows.xml.AppFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder of a run, locked by one runner at a time. */
public record RunFolder(FolderLock lock, Journal journal) implements Closeable {
  private static final String STATE = "_workflow";

  /**
   * Takes a new or empty folder, or one with an earlier run. A killed runner's lock is released by
   * itself.
   */
  public static RunFolder claim(Path out, Configuration conf)
      throws IOException, InterruptedException {
    FileSystem fs = fileSystemOf(out, conf);
    Path state = fs.makeQualified(new Path(out, STATE));
    String name = AppFile.nameOf(state.getParent());
    if (fs.exists(out)
        && (fs.getFileStatus(out).isFile()
            || (fs.listStatus(out).length > 0 && !fs.exists(state)))) {
      throw new BadInputException(
          name + " holds something other than a workflow's run. Give --out a new or empty folder.");
    }
    if (!fs.mkdirs(state)) {
      throw new BadInputException("cannot create " + name + ". Choose another --out.");
    }
    FolderLock lock =
        FolderLock.acquire(
                fs, new Path(state, "lock"), "another runner is at work in " + name + ".")
            .orElseThrow(
                () ->
                    new BadInputException(
                        name + " cannot be locked; --out must be on a local disk or on HDFS."));
    try {
      return new RunFolder(lock, new Journal(fs, state));
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The journal of a run that may be going on. */
  public static Journal inspect(Path out, Configuration conf) throws IOException {
    FileSystem fs = fileSystemOf(out, conf);
    Journal journal = new Journal(fs, fs.makeQualified(new Path(out, STATE)));
    if (journal.header().isEmpty()) {
      throw new BadInputException(
          AppFile.nameOf(fs.makeQualified(out))
              + " holds no run; give the --out of workflow run or coordinate.");
    }
    return journal;
  }

  /** Only the raw local file system can force a file to disk. */
  private static FileSystem fileSystemOf(Path out, Configuration conf) throws IOException {
    FileSystem fs = out.getFileSystem(conf);
    return fs instanceof ChecksumFileSystem local ? local.getRawFileSystem() : fs;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
