package myrmex.workflows.flow;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import myrmex.workflows.el.Expressions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Oozie's {@code fs:} functions. A size is -1 where the path is of the wrong kind, or absent. */
final class FileFunctions {
  private FileFunctions() {}

  private static RunnerContext runner() {
    return Expressions.context(Workflow.Context.class).workflow().runner();
  }

  private static FileSystem fileSystemOf(String path) throws IOException {
    return new Path(path).getFileSystem(runner().conf());
  }

  private static Optional<FileStatus> status(String path) throws IOException {
    if (!runner().canCheck(new Path(path))) {
      return Optional.empty();
    }
    FileSystem fs = fileSystemOf(path);
    return fs.exists(new Path(path))
        ? Optional.of(fs.getFileStatus(new Path(path)))
        : Optional.empty();
  }

  static boolean exists(String path) throws IOException {
    return runner().canCheck(new Path(path))
        && !FileCommands.matches(fileSystemOf(path), new Path(path)).isEmpty();
  }

  static boolean isDir(String path) throws IOException {
    return status(path).filter(FileStatus::isDirectory).isPresent();
  }

  static long fileSize(String path) throws IOException {
    return status(path).filter(FileStatus::isFile).map(FileStatus::getLen).orElse(-1L);
  }

  static long dirSize(String path) throws IOException {
    return isDir(path)
        ? Arrays.stream(fileSystemOf(path).listStatus(new Path(path)))
            .filter(FileStatus::isFile)
            .mapToLong(FileStatus::getLen)
            .sum()
        : -1;
  }
}
