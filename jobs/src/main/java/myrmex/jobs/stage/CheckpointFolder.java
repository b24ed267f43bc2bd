package myrmex.jobs.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import myrmex.core.search.Checkpoints;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A stage's checkpoints, as numbered files. One is whole whenever the process is killed. */
public final class CheckpointFolder<S> implements Checkpoints<S> {
  /** Writes a state in a format that later releases read. */
  @FunctionalInterface
  public interface Writer<S> {
    void write(S state, OutputStream out) throws IOException;
  }

  private final Workspace workspace;
  private final FileSystem fs;
  private final UserFile.Parser<S> reader;
  private final Writer<S> writer;
  private long newest;

  public CheckpointFolder(Workspace workspace, UserFile.Parser<S> reader, Writer<S> writer)
      throws IOException {
    this.workspace = workspace;
    this.fs = workspace.fileSystem();
    this.reader = reader;
    this.writer = writer;
    if (fs.exists(workspace.checkpoints())) {
      newest =
          Arrays.stream(fs.listStatus(workspace.checkpoints()))
              .filter(file -> file.isFile() && file.getPath().getName().matches("[0-9]{1,18}"))
              .mapToLong(file -> Long.parseLong(file.getPath().getName()))
              .max()
              .orElse(0);
    }
  }

  @Override
  public Optional<S> newest() throws IOException {
    if (newest == 0) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(file(newest))) {
      return Optional.of(
          reader.parse(in, "the checkpoint in " + workspace.nameOf(workspace.folder())));
    }
  }

  @Override
  public void save(S state) throws IOException {
    Path partial = new Path(workspace.checkpoints(), "partial");
    try (OutputStream out = fs.create(partial)) {
      writer.write(state, out);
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
