package myrmex.jobs.stage;

import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Reads a file that an option names, unzipping it if its name ends in {@code .gz}. */
public final class UserFile {
  /** Reads a stream, which messages call {@code name}. */
  @FunctionalInterface
  public interface Parser<T> {
    T parse(InputStream in, String name) throws IOException;
  }

  private UserFile() {}

  /**
   * Without a file, reads the one of {@code conf/} that is called {@code usual}, from the folder
   * that the launcher names, or else from the jar.
   */
  public static <T> T readOrUsual(
      @Nullable Path file, String usual, String option, Configuration conf, Parser<T> parser)
      throws IOException {
    if (file != null) {
      return read(file, option, conf, parser);
    }
    String folder = System.getProperty("myrmex.conf");
    try (InputStream in =
        folder != null
            ? new FileInputStream(new File(folder, usual))
            : UserFile.class.getResourceAsStream("/myrmex/conf/" + usual)) {
      return parser.parse(Objects.requireNonNull(in), "conf/" + usual);
    }
  }

  public static <T> T read(Path file, String option, Configuration conf, Parser<T> parser)
      throws IOException {
    String name = Paths.display(file);
    FileSystem fs = file.getFileSystem(conf);
    Paths.requireExists(file, name, option, conf);
    if (fs.getFileStatus(file).isDirectory()) {
      throw new BadInputException("%s is a folder; %s needs a file.".formatted(name, option));
    }
    try (InputStream raw = fs.open(file);
        InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
      return parser.parse(in, name);
    } catch (FileNotFoundException | AccessControlException e) {
      throw new BadInputException(name + " cannot be opened; check its permissions.", e);
    } catch (ZipException | EOFException e) {
      throw new BadInputException(
          name + " is cut off, or is not gzip; copy it again, or take .gz off its name.", e);
    }
  }
}
