package myrmex.jobs.curves;

import java.io.IOException;
import java.io.Serializable;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.SerializedFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Brings an object from the driver to the tasks of a job. */
final class JobArgument {
  private static final String KEY = "myrmex.argument";

  private JobArgument() {}

  static void set(Job job, Serializable value, Workspace workspace) throws IOException {
    Path file = new Path(workspace.scratch(), KEY);
    SerializedFile.write(value, file, workspace.conf());
    job.getConfiguration().set(KEY, Paths.textOf(file));
  }

  static <T> T get(Configuration conf, Class<T> type) throws IOException {
    return type.cast(SerializedFile.read(Paths.fromText(conf.getRaw(KEY)), conf));
  }
}
