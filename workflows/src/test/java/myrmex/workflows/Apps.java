package myrmex.workflows;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import myrmex.workflows.flow.Workflow;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.RunFolder;
import myrmex.workflows.state.Step;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Writes applications into a folder, and runs them there. They know it as {@code ${dir}}. */
record Apps(Path dir) {
  static final String KILL =
      "<kill name='fail'><message>${wf:lastErrorNode()}: ${wf:errorMessage(wf:lastErrorNode())}</message></kill>";

  private static final Configuration CONF = new Configuration();

  static {
    CONF.setClass("fs.file.impl", WithoutForks.class, FileSystem.class);
  }

  /** Without its native library, Hadoop starts a chmod process for every file that it writes. */
  static final class WithoutForks extends LocalFileSystem {
    WithoutForks() {
      super(
          new RawLocalFileSystem() {
            @Override
            public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission)
                throws IOException {
              Files.setPosixFilePermissions(
                  pathToFile(path).toPath(),
                  PosixFilePermissions.fromString(permission.toString()));
            }
          });
    }
  }

  static String action(String name, String body, String ok, String error) {
    return "<action name='%s'>%s<ok to='%s'/><error to='%s'/></action>"
        .formatted(name, body, ok, error);
  }

  static String java(String... args) {
    return "<java><main-class>myrmex.workflows.Probe</main-class><java-opts>-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dcopy=settings.xml</java-opts><arg>${dir}/trail</arg>"
        + Stream.of(args).map(arg -> "<arg>" + arg + "</arg>").collect(Collectors.joining())
        + "<capture-output/></java>";
  }

  /** A {@link Probe} that fails to the kill node. */
  static String probe(String name, String next, String... order) {
    return action(
        name,
        java(Stream.concat(Stream.of(name), Stream.of(order)).toArray(String[]::new)),
        next,
        "fail");
  }

  static String decision(String name, String condition, String then, String otherwise) {
    return "<decision name='%s'><switch><case to='%s'>${%s}</case><default to='%s'/></switch></decision>"
        .formatted(name, then, condition, otherwise);
  }

  static String fork(String name, String left, String right) {
    return "<fork name='%s'><path start='%s'/><path start='%s'/></fork>"
        .formatted(name, left, right);
  }

  static String join(String name, String next) {
    return "<join name='%s' to='%s'/>".formatted(name, next);
  }

  static String call(String name, String app, String more, String next) {
    return action(
        name,
        "<sub-workflow><app-path>${wf:appPath()}/../%s</app-path>%s</sub-workflow>"
            .formatted(app, more),
        next,
        "fail");
  }

  /** It starts at the node {@code a}, and each node has a line of its own, from line 2. */
  void workflow(String name, String... nodes) throws IOException {
    write(
        name + "/workflow.xml",
        "<workflow-app xmlns='uri:oozie:workflow:1.0' name='%s'><start to='a'/>\n%s\n%s<end name='end'/></workflow-app>"
            .formatted(name, String.join("\n", nodes), KILL));
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(dir.resolve(file).getParent());
    return Files.writeString(dir.resolve(file), text);
  }

  org.apache.hadoop.fs.Path hadoop(String file) {
    return new org.apache.hadoop.fs.Path(dir.resolve(file).toUri());
  }

  RunnerContext context() throws IOException {
    return RunnerContext.of(
        CONF, Map.of("given", "by the user"), hadoop("out"), new PrintWriter(new StringWriter()));
  }

  /** From pairs of name and value. */
  JobProperties properties(String... pairs) {
    Map<String, String> all = new HashMap<>(Map.of("dir", dir.toString()));
    for (int i = 0; i < pairs.length; i += 2) {
      all.put(pairs[i], pairs[i + 1]);
    }
    return JobProperties.NONE.with(all);
  }

  Workflow load(String app, String... properties) throws IOException {
    return Workflow.load(hadoop(app), properties(properties), context());
  }

  RunFolder claim() throws IOException, InterruptedException {
    return RunFolder.claim(hadoop("out"), CONF);
  }

  Journal journal() throws IOException {
    return RunFolder.inspect(hadoop("out"), CONF);
  }

  Step run(String app, String... properties) throws IOException, InterruptedException {
    try (RunFolder folder = claim()) {
      return load(app, properties).run(folder.journal(), "");
    }
  }

  /** The probes that have started. */
  List<String> trail() throws IOException {
    return Files.exists(dir.resolve("trail"))
        ? Files.readAllLines(dir.resolve("trail"))
        : List.of();
  }
}
