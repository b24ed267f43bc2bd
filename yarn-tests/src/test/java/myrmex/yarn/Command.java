package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.util.RunJar;

/** A command line of Myrmex, which runs in a JVM of its own. */
record Command(List<Path> classPath, List<String> words) {
  /** JVM options for processes that live for a few seconds. */
  static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData";

  /** What {@code bin/myrmex} runs. */
  static Command launcher() throws IOException {
    return myrmex(Build.launcher());
  }

  static Command myrmex(List<Path> classPath) {
    return new Command(classPath, List.of("myrmex.jobs.Myrmex"));
  }

  /** What {@code hadoop jar myrmex-job.jar} runs on a cluster with this class path. */
  static Command hadoopJar(List<Path> classPath) {
    return new Command(classPath, List.of(RunJar.class.getName(), Build.JOB_JAR.toString()))
        .withJvmOption(
            "-Dlog4j.configuration=" + Build.RESOURCES.resolve("site/log4j.properties").toUri());
  }

  /** Each argument is a word, or a list of words. */
  static List<String> flatten(Object... args) {
    return Stream.of(args)
        .<Object>flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
        .map(Object::toString)
        .toList();
  }

  /** A line whose words hold no space. */
  static List<String> words(String line) {
    return List.of(line.split(" ", -1));
  }

  Command with(Object... more) {
    return new Command(classPath, flatten(words, flatten(more)));
  }

  Command withJvmOption(String option) {
    return new Command(classPath, flatten(option, words));
  }

  /** Its output, and its log if it fails, stay in a folder under {@code target/commands}. */
  Started start() throws IOException {
    return start(Map.of());
  }

  /** The same, with more environment variables. */
  Started start(Map<String, String> environment) throws IOException {
    Path folder =
        Files.createTempDirectory(Files.createDirectories(Build.TARGET.resolve("commands")), "");
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(words(QUICK_START));
    line.add("-Djava.io.tmpdir=" + folder);
    line.add("-cp");
    line.add(Build.join(File.pathSeparator, classPath));
    line.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(environment);
    return Started.in(folder, builder);
  }

  Result run() throws IOException, InterruptedException {
    return start().await();
  }

  /** What the user sees. */
  record Result(int exitCode, String out, String err) {
    Result assertSucceeded() {
      assertThat(exitCode).as(err).isZero();
      return this;
    }

    /** This exit code, no results, and a message of one or two lines that has these parts. */
    void assertFailed(int code, String... parts) {
      assertThat(exitCode).as(err).isEqualTo(code);
      assertThat(out).isEmpty();
      assertThat(err).doesNotContain("Exception", "\tat ");
      List<String> message = err.lines().dropWhile(line -> !line.startsWith("myrmex: ")).toList();
      assertThat(message).as(err).hasSizeBetween(1, 2);
      assertThat(String.join("\n", message)).contains(parts);
    }
  }
}
