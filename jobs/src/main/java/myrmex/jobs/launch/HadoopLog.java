package myrmex.jobs.launch;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.log4j.PropertyConfigurator;

/**
 * Sends the log of this process to a file, as {@code conf/log4j.properties} says. A program that
 * calls a stage as a library keeps its own logging.
 */
public final class HadoopLog {
  private static final String FILE_PROPERTY = "myrmex.log";

  private HadoopLog() {}

  /** Starts the log in a new temporary file. */
  public static void start() throws IOException {
    System.setProperty(FILE_PROPERTY, Files.createTempFile("myrmex-", ".log").toString());
    PropertyConfigurator.configure(
        Objects.requireNonNull(HadoopLog.class.getResource("/myrmex/conf/log4j.properties")));
  }

  /** Deletes the temporary file, for a run whose log nobody will need. */
  public static void discard() throws IOException {
    Optional<Path> file = file();
    if (file.isPresent()) {
      Files.deleteIfExists(file.get());
    }
  }

  public static Optional<Path> file() {
    return Optional.ofNullable(System.getProperty(FILE_PROPERTY)).map(Path::of);
  }

  public static void copyInto(FileSystem fs, org.apache.hadoop.fs.Path folder) throws IOException {
    Optional<Path> file = file().filter(Files::exists);
    if (file.isPresent()) {
      try (OutputStream out =
          fs.create(new org.apache.hadoop.fs.Path(folder, "_logs/hadoop.log"))) {
        Files.copy(file.get(), out);
      }
    }
  }
}
