package myrmex.workflows.state;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import myrmex.core.BadInputException;
import myrmex.workflows.xml.AppFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;

/** The folder of a run, which one runner holds at a time. */
public final class RunFolder implements Closeable {
  private static final String STATE = "_workflow";
  private static final int RECOVERY_POLLS = 60;

  private final Closeable lock;
  private final Journal journal;

  private RunFolder(Closeable lock, Journal journal) {
    this.lock = lock;
    this.journal = journal;
  }

  /**
   * Takes a new or empty folder, or one with an earlier run. A killed runner's hold ends by itself.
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
    Path file = new Path(state, "lock");
    Closeable lock =
        switch (fs.getUri().getScheme()) {
          case "file" -> lockLocally(file, name);
          case "hdfs", "viewfs" -> lease(fs, file, name);
          default ->
              throw new BadInputException(
                  name + " cannot be locked; --out must be on a local disk or on HDFS.");
        };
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
    if (journal.begun().isEmpty()) {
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

  private static Closeable lockLocally(Path file, String name) throws IOException {
    FileChannel channel =
        FileChannel.open(
            new File(file.toUri().getPath()).toPath(),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() != null) {
        return channel;
      }
    } catch (OverlappingFileLockException inThisProcess) {
      // As good a refusal as one from another process.
    }
    channel.close();
    throw new BadInputException(taken(name));
  }

  /** HDFS lets one client write a file, and takes that right from a dead one after a minute. */
  private static Closeable lease(FileSystem fs, Path file, String name)
      throws IOException, InterruptedException {
    for (int poll = 0; ; poll++) {
      try {
        return fs.exists(file) ? fs.append(file) : fs.create(file, false);
      } catch (IOException e) {
        String kind =
            e instanceof RemoteException remote ? remote.getClassName() : e.getClass().getName();
        if (kind.matches(".*(AlreadyBeingCreated|FileAlreadyExists)Exception")) {
          throw new BadInputException(
              taken(name) + " If it was killed, its hold ends after a minute.", e);
        }
        if (!kind.endsWith("RecoveryInProgressException") || poll == RECOVERY_POLLS) {
          throw e;
        }
        TimeUnit.SECONDS.sleep(1);
      }
    }
  }

  private static String taken(String name) {
    return "another runner is at work in " + name + ".";
  }

  public Journal journal() {
    return journal;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
