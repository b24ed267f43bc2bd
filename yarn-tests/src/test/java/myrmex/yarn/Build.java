package myrmex.yarn;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that Maven has built or fetched for these tests. */
final class Build {
  static final String VERSION = System.getProperty("myrmex.version");
  static final Path TARGET = Path.of("target").toAbsolutePath();
  static final Path RESOURCES = TARGET.resolve("test-classes");
  static final Path ROOT = TARGET.getParent().getParent();
  static final Path JOB_JAR = ROOT.resolve("jobs/target/myrmex-job.jar");
  static final Path PACKAGE = ROOT.resolve("target/myrmex-" + VERSION + ".tar.gz");
  static final Path OLD_ZSTD = TARGET.resolve("old-libraries/zstd-jni.jar");

  private Build() {}

  /** The class path of {@code bin/myrmex}. */
  static List<Path> launcher() throws IOException {
    Path own = JOB_JAR.resolveSibling("myrmex-jobs-" + VERSION + ".jar");
    return Stream.concat(Stream.of(own), filesIn(JOB_JAR.resolveSibling("lib")).stream()).toList();
  }

  /** Hadoop and its own dependencies. */
  static List<Path> hadoop() throws IOException {
    return classPathIn(TARGET);
  }

  /** The same of the oldest release that Myrmex runs on. */
  static List<Path> oldestHadoop() throws IOException {
    return classPathIn(TARGET.resolveSibling("oldest-hadoop/target"));
  }

  private static List<Path> classPathIn(Path folder) throws IOException {
    String classPath = Files.readString(folder.resolve("hadoop.classpath")).strip();
    return Arrays.stream(classPath.split(File.pathSeparator)).map(Path::of).toList();
  }

  /** Hadoop behind old releases of Parquet, Jackson and picocli. */
  static List<Path> hadoopBehindOldLibraries() throws IOException {
    return Stream.concat(filesIn(OLD_ZSTD.getParent()).stream(), hadoop().stream())
        .filter(jar -> !jar.equals(OLD_ZSTD))
        .toList();
  }

  static String join(String separator, List<Path> files) {
    return files.stream().map(Path::toString).collect(Collectors.joining(separator));
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
