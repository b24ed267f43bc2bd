package myrmex.jobs.curves;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import myrmex.core.FormatVersion;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.WholeFile;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Brings a record from the driver to the tasks of a job, or back, as a file. */
public final class Parcel<R extends Record> {
  private final ModelFile<R> format;
  private final String key;

  public Parcel(Class<R> type) {
    // Both ends are the same release, so any version will do.
    this(type, FormatVersion.SUMMARY);
  }

  /** For a checkpoint, which a later release may read. */
  public Parcel(Class<R> type, FormatVersion version) {
    this.format = new ModelFile<>(type, version, "the command");
    this.key = "myrmex.parcel." + type.getName();
  }

  public void send(R contents, Job job, Workspace workspace) throws IOException {
    Path file = new Path(workspace.scratch(), key);
    try (OutputStream out = workspace.fileSystem().create(file)) {
      format.write(contents, out);
    }
    job.getConfiguration().set(key, Paths.textOf(file));
  }

  public R receive(Configuration conf) throws IOException {
    return read(Paths.fromText(conf.getRaw(key)), conf);
  }

  /** Leaves a task's result in a file. */
  public void write(R contents, Path file, TaskAttemptContext task) throws IOException {
    WholeFile.write(
        file,
        task,
        draft -> {
          try (OutputStream out = draft.getFileSystem(task.getConfiguration()).create(draft)) {
            format.write(contents, out);
          }
        });
  }

  public R read(Path file, Configuration conf) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return format.read(in, file.toString());
    }
  }
}
