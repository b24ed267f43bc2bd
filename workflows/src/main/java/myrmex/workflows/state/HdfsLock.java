package myrmex.workflows.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import myrmex.core.BadInputException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;

/**
 * The lease on an open file. HDFS lets only one client write a file, and a dead client's lease
 * expires after a minute. An extended attribute names the holder's process, so a client on the same
 * host sees at once that it is dead.
 */
record HdfsLock(FileSystem fs, Path file, Closeable stream) implements FolderLock {
  private static final int RECOVERY_POLLS = 60;
  private static final String HOLDER = "user.myrmex.";
  private static final String HOLDER_HERE = HOLDER + processTable() + ".";

  static HdfsLock acquire(FileSystem fs, Path file, String taken)
      throws IOException, InterruptedException {
    for (String holder : holders(fs, file)) {
      // Of several that find the holder dead, only one can remove its name.
      if (isDead(holder) && remove(fs, file, holder)) {
        fs.delete(file, false);
      }
    }
    HdfsLock lock = new HdfsLock(fs, file, lease(fs, file, taken));
    lock.recordHolder();
    return lock;
  }

  private static Closeable lease(FileSystem fs, Path file, String taken)
      throws IOException, InterruptedException {
    for (int poll = 0; ; poll++) {
      try {
        return fs.exists(file) ? fs.append(file) : fs.create(file, false);
      } catch (IOException e) {
        String kind = kindOf(e);
        if (kind.matches(".*(AlreadyBeingCreated|FileAlreadyExists)Exception")) {
          throw new BadInputException(
              taken + " If it was killed on another host, its hold ends after a minute.", e);
        }
        if (!kind.matches(".*(RecoveryInProgress|FileNotFound)Exception")
            || poll == RECOVERY_POLLS) {
          throw e;
        }
        TimeUnit.SECONDS.sleep(1);
      }
    }
  }

  private static String kindOf(IOException e) {
    return e instanceof RemoteException remote ? remote.getClassName() : e.getClass().getName();
  }

  private void recordHolder() {
    holders(fs, file).forEach(earlier -> remove(fs, file, earlier));
    try {
      fs.setXAttr(file, HOLDER_HERE + ProcessHandle.current().pid(), new byte[0]);
    } catch (IOException | UnsupportedOperationException attributesAreOff) {
      // The lease alone keeps writers apart.
    }
  }

  private static List<String> holders(FileSystem fs, Path file) {
    try {
      return fs.listXAttrs(file).stream().filter(name -> name.startsWith(HOLDER)).toList();
    } catch (IOException | UnsupportedOperationException noFileOrNoAttributes) {
      return List.of();
    }
  }

  private static boolean remove(FileSystem fs, Path file, String holder) {
    try {
      fs.removeXAttr(file, holder);
      return true;
    } catch (IOException alreadyRemoved) {
      return false;
    }
  }

  private static boolean isDead(String holder) {
    return holder.startsWith(HOLDER_HERE)
        && ProcessHandle.of(Long.parseLong(holder.substring(HOLDER_HERE.length()))).isEmpty();
  }

  /**
   * Equal for processes that can see each other's ids: those of one user, in one PID namespace,
   * since one boot. An equal host name would not guarantee that.
   */
  private static UUID processTable() {
    try {
      String identity =
          Files.readString(Paths.get("/proc/sys/kernel/random/boot_id"))
              + Files.readSymbolicLink(Paths.get("/proc/self/ns/pid"))
              + System.getProperty("user.name");
      return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8));
    } catch (IOException notLinux) {
      return UUID.randomUUID();
    }
  }

  /** Deletes before closing, or another client could take the lease and then lose its file. */
  @Override
  public void close() throws IOException {
    try (stream) {
      fs.delete(file, false);
    } catch (IOException e) {
      // Closing a deleted file throws this, but the lease has ended.
      if (!kindOf(e).endsWith("FileNotFoundException")) {
        throw e;
      }
    }
  }
}
