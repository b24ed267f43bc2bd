package myrmex.workflows.flow;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.workflows.state.Journal;
import myrmex.workflows.xml.XmlElement;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * Runs a {@code java} action in a process of its own, with the runner's class path and JVM options.
 * It gets its settings and passes on its output through the system properties that Oozie uses.
 *
 * @param action resolved, as is {@code global}
 */
record JavaAction(Workflow workflow, XmlElement action, XmlElement global) {
  private static final Pattern NOT_INHERITED =
      Pattern.compile("-(agentlib|javaagent|Doozie\\.|XX:ArchiveClassesAtExit).*");
  private static final int MOST_OUTPUT_BYTES = 1 << 16;

  AttemptResult run(String name, Journal journal, Consumer<String> echo)
      throws IOException, InterruptedException {
    File scratch = Files.createTempDirectory("myrmex-action-").toFile();
    try {
      File output = new File(scratch, "output.properties");
      Process process =
          new ProcessBuilder(command(scratch, output, journal.id()))
              .redirectErrorStream(true)
              .start();
      process.getOutputStream().close();
      ProcessOutput printed = new ProcessOutput(process, echo);
      int exitCode = new ActionProcess(process).await();
      printed.awaitEnd();
      journal.saveLog(name, printed.bytes());
      return exitCode == 0
          ? captured(output)
          : AttemptResult.failed(exitCode, printed.cause(exitCode));
    } finally {
      FileUtil.fullyDelete(scratch);
    }
  }

  private List<String> command(File scratch, File output, String id) throws IOException {
    List<String> words = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(NOT_INHERITED.asMatchPredicate().negate())
        .forEach(words::add);
    Stream.of(
            global.under("launcher", "java-opts"),
            action.under("launcher", "java-opts"),
            action.all("java-opts"))
        .flatMap(List::stream)
        .forEach(options -> words.addAll(List.of(StringUtils.split(options.text()))));
    action.all("java-opt").forEach(option -> words.add(option.text()));
    words.addAll(
        List.of(
            "-Doozie.job.id=" + id,
            "-Doozie.action.conf.xml=" + writeSettings(scratch),
            "-Doozie.action.output.properties=" + output,
            "-cp",
            classPath(scratch),
            ActionMain.class.getName(),
            String.valueOf(ProcessHandle.current().pid()),
            action.child("main-class").text()));
    action.all("arg").forEach(argument -> words.add(argument.text()));
    return words;
  }

  private File writeSettings(File scratch) throws IOException {
    Configuration settings = new Configuration(false);
    workflow.runner().settings().forEach(settings::set);
    for (XmlElement level : List.of(global, action)) {
      level.find("name-node").ifPresent(node -> FileSystem.setDefaultUri(settings, node.text()));
      level.configuration().forEach(settings::set);
    }
    File file = new File(scratch, "action.xml");
    try (OutputStream out = new FileOutputStream(file)) {
      settings.writeXml(out);
    }
    return file;
  }

  /** Under {@code hadoop jar}, Myrmex itself is in a class loader and not on Java's class path. */
  private String classPath(File scratch) throws IOException {
    List<String> entries = new ArrayList<>();
    if (ActionMain.class.getClassLoader() instanceof URLClassLoader loader) {
      Arrays.stream(FileUtils.toFiles(loader.getURLs()))
          .forEach(entry -> entries.add(entry.toString()));
    }
    entries.add(System.getProperty("java.class.path"));
    Path lib = new Path(workflow.folder(), "lib");
    FileSystem fs = lib.getFileSystem(workflow.runner().conf());
    if (fs.exists(lib)) {
      for (Path jar :
          Arrays.stream(
                  FileUtil.stat2Paths(fs.listStatus(lib, file -> file.getName().endsWith(".jar"))))
              .sorted()
              .toList()) {
        File copy = new File(scratch, entries.size() + ".jar");
        FileUtil.copy(fs, jar, copy, false, workflow.runner().conf());
        entries.add(copy.toString());
      }
    }
    return String.join(File.pathSeparator, entries);
  }

  private AttemptResult captured(File file) throws IOException {
    if (action.find("capture-output").isEmpty() || !file.exists()) {
      return AttemptResult.SUCCEEDED;
    }
    if (file.length() > MOST_OUTPUT_BYTES) {
      return AttemptResult.failed(1, "its captured output is over 64 KiB");
    }
    Properties output = new Properties();
    try (InputStream in = new FileInputStream(file)) {
      output.load(in);
    }
    return new AttemptResult(
        0,
        "",
        output.stringPropertyNames().stream()
            .collect(Collectors.toMap(name -> name, output::getProperty)));
  }
}
