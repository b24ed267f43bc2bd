package myrmex.etl.text;

import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/**
 * A file under {@code --input}, with the name by which the user knows it.
 *
 * @param modified in epoch milliseconds
 */
public record InputFile(Path path, String name, long bytes, long modified) {
  private static final String GZIP = ".gz";

  public static boolean isGzipName(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(GZIP);
  }

  /** The last part of a path, without {@code .gz}. */
  public static String stemOf(String name) {
    return name.substring(
        name.lastIndexOf('/') + 1, name.length() - (isGzipName(name) ? GZIP.length() : 0));
  }

  boolean isGzipped() {
    return isGzipName(path.getName());
  }

  public String stem() {
    return stemOf(path.getName());
  }

  public Path folder() {
    return Objects.requireNonNull(path.getParent());
  }

  /** Changes when the file is written. */
  public String stamp() {
    return bytes + "@" + modified;
  }
}
