package myrmex.workflows.state;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import myrmex.core.BadInputException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An exclusive lock on a folder, held on an empty file. Closing the lock deletes the file. If the
 * process is killed the file stays, but the lock is released.
 */
public interface FolderLock extends Closeable {
  /**
   * Takes the lock without waiting for its holder.
   *
   * @param file a qualified path in a folder that exists
   * @param taken the message if another holds it
   * @return nothing, if the file system has no locks
   * @throws BadInputException if another holds it
   */
  static Optional<FolderLock> acquire(FileSystem fs, Path file, String taken)
      throws IOException, InterruptedException {
    return switch (fs.getUri().getScheme()) {
      case "file" -> LocalLock.acquire(java.nio.file.Path.of(file.toUri().getPath()), taken);
      case "hdfs", "viewfs" -> Optional.of(HdfsLock.acquire(fs, file, taken));
      default -> Optional.empty();
    };
  }
}
