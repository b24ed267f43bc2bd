package myrmex.workflows.state;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import myrmex.core.BadInputException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One process's right to write a folder. It rests on an empty file, which goes when the lock is
 * closed, and which holds up nobody if its process is killed.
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
