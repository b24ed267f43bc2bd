package myrmex.etl;

import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** A file under {@code --input}, with the name by which the user knows it. */
record InputFile(Path path, String name, long bytes) {
  private static final String GZIP = ".gz";

  boolean isGzipped() {
    return path.getName().toLowerCase(Locale.ROOT).endsWith(GZIP);
  }

  /** The file's own name, without {@code .gz}. */
  String stem() {
    String own = path.getName();
    return isGzipped() ? own.substring(0, own.length() - GZIP.length()) : own;
  }

  Path folder() {
    return Objects.requireNonNull(path.getParent());
  }
}
