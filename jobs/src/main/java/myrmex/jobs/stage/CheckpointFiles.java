package myrmex.jobs.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A search's checkpoints, as numbered files. One is whole at whatever moment the process is killed.
 */
public final class CheckpointFiles {
  /** Writes one. */
  @FunctionalInterface
  public interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Workspace workspace;
  private final FileSystem fs;
  private long newest;

  public CheckpointFiles(Workspace workspace) throws IOException {
    this.workspace = workspace;
    this.fs = workspace.fileSystem();
    if (fs.exists(workspace.checkpoints())) {
      newest =
          Arrays.stream(fs.listStatus(workspace.checkpoints()))
              .map(file -> file.getPath().getName())
              .filter(name -> name.matches("[0-9]{1,18}"))
              .mapToLong(Long::parseLong)
              .max()
              .orElse(0);
    }
  }

  public <T> Optional<T> newest(UserFile.Parser<T> parser) throws IOException {
    if (newest == 0) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(file(newest))) {
      return Optional.of(
          parser.parse(in, "the checkpoint in " + workspace.nameOf(workspace.folder())));
    }
  }

  public void save(Writer checkpoint) throws IOException {
    Path partial = new Path(workspace.checkpoints(), "partial");
    try (OutputStream out = fs.create(partial)) {
      checkpoint.writeTo(out);
    }
    if (!fs.rename(partial, file(newest + 1))) {
      throw new IOException("cannot move " + partial + " into place");
    }
    fs.delete(file(newest++), false);
  }

  private Path file(long number) {
    return new Path(workspace.checkpoints(), Long.toString(number));
  }
}
