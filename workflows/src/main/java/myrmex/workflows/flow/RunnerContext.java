package myrmex.workflows.flow;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import myrmex.workflows.el.JobProperties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * What the runner gives every application: file access, settings and default properties.
 *
 * @param conf how the runner reaches files
 * @param settings Hadoop settings for every Java action
 * @param defaults job properties that every application has, unless it is given others
 * @param strict whether a run refuses properties other than those that its finished steps read
 * @param offline whether only the local disk may be opened
 */
public record RunnerContext(
    Configuration conf,
    Map<String, String> settings,
    JobProperties defaults,
    PrintWriter progress,
    boolean strict,
    boolean offline) {
  /** For a run whose state is in {@code out}. */
  public static RunnerContext of(
      Configuration conf, Map<String, String> settings, Path out, PrintWriter progress)
      throws IOException {
    return new RunnerContext(
        conf,
        settings,
        JobProperties.NONE.with(
            Map.of(
                "runDir", out.getFileSystem(conf).makeQualified(out).toString(),
                "nameNode", FileSystem.getDefaultUri(conf).toString(),
                "resourceManager", conf.get("yarn.resourcemanager.address", "local"),
                "user.name", UserGroupInformation.getCurrentUser().getShortUserName())),
        progress,
        true,
        false);
  }

  /** For a coordinator, whose properties may change from night to night. */
  public RunnerContext asLenient() {
    return new RunnerContext(conf, settings, defaults, progress, false, offline);
  }

  /** For checking an application without a connection to any file system that it names. */
  public RunnerContext asOffline() {
    return new RunnerContext(conf, settings, defaults, progress, strict, true);
  }

  /** Whether a path may be opened. If not, this prints that it was not checked. */
  public boolean canCheck(Path path) {
    if (offline && !isLocal(path, conf)) {
      progress.println(path + " is not on the local disk, and was not checked.");
      return false;
    }
    return true;
  }

  /** Whether a path is on the local disk, judged by its URI alone. */
  public static boolean isLocal(Path path, Configuration conf) {
    return Objects.requireNonNullElseGet(
            path.toUri().getScheme(), () -> FileSystem.getDefaultUri(conf).getScheme())
        .equals("file");
  }
}
