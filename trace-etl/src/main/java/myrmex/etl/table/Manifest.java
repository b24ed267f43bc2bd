package myrmex.etl.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What Myrmex wrote in an output folder: a relative path on each line, with a slash after a
 * folder's. Version 1 has no header, and names only the entries at the top.
 */
public final class Manifest {
  /** The name of its file. */
  public static final String FILE = "_myrmex";

  /** The name of a folder inside an output folder in which a command builds its result. */
  public static final Pattern STAGING =
      Pattern.compile("_staging-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private static final String HEADER = "# Myrmex manifest, format version ";
  private static final Pattern VERSION = Pattern.compile(HEADER + "([0-9]{1,9})");

  /** All that was ever written below an entry of version 1. */
  private static final Pattern BELOW_THE_TOP =
      Pattern.compile(
          String.join(
              "|",
              "[^/]+/(|_myrmex|part-\\d{5,}\\.parquet|part-\\d{5}-of-\\d{5}\\.csv\\.gz)",
              "training/(shared|cluster-\\d+)/(|part-\\d{5,}\\.parquet)",
              "rejected/\\w+-part-\\d{5,}\\.csv",
              "models/forecaster\\.json",
              "_logs/hadoop\\.log"));

  private final Set<String> entries;
  private final boolean fileByFile;

  private Manifest(List<String> entries, boolean fileByFile) {
    this.entries = Set.copyOf(entries);
    this.fileByFile = fileByFile;
  }

  /** Where a staged file will lie once its result has moved into place. */
  static Path published(Path staged) {
    URI uri = staged.toUri();
    String path = uri.getPath().replaceFirst("/" + STAGING.pattern() + "/", "/");
    return new Path(uri.getScheme(), uri.getAuthority(), path);
  }

  /** The manifest of a folder, if it has one. */
  public static Optional<Manifest> in(FileSystem fs, Path folder) throws IOException {
    Path file = new Path(folder, FILE);
    return fs.exists(file) && fs.getFileStatus(file).isFile()
        ? Optional.of(read(fs, file))
        : Optional.empty();
  }

  public static Manifest read(FileSystem fs, Path file) throws IOException {
    List<String> lines;
    try (InputStream in = fs.open(file)) {
      lines = new String(in.readAllBytes(), UTF_8).lines().toList();
    }
    Matcher version = VERSION.matcher(lines.isEmpty() ? "" : lines.get(0));
    if (!version.matches()) {
      return new Manifest(lines, false);
    }
    FormatVersion.MANIFEST.requireReadable(
        file.toUri().getPath(), Integer.parseInt(version.group(1)));
    return new Manifest(lines.subList(1, lines.size()), true);
  }

  /** The contents of a manifest with these entries. */
  public static byte[] of(Collection<String> entries) {
    return entries.stream()
        .sorted()
        .map(entry -> entry + "\n")
        .collect(Collectors.joining("", HEADER + FormatVersion.MANIFEST.current() + "\n", ""))
        .getBytes(UTF_8);
  }

  /** Whether the folder holds no result: not yet, or no longer. */
  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Whether its result has been deleted. A first run that has not finished leaves no header. */
  public boolean isCleaned() {
    return fileByFile && isEmpty();
  }

  public Set<String> entries() {
    return entries;
  }

  public boolean isFileByFile() {
    return fileByFile;
  }

  /** Whether it covers this relative path. */
  public boolean lists(String path) {
    return entries.contains(path)
        || (!fileByFile
            && BELOW_THE_TOP.matcher(path).matches()
            && entries.contains(path.substring(0, path.indexOf('/'))));
  }

  /** Whether Myrmex wrote a file that has this relative path. */
  public boolean owns(String path, Path file, Configuration conf) throws IOException {
    if (fileByFile || !lists(path) || !path.endsWith(".parquet")) {
      return lists(path);
    }
    // Other programs number their parts in the same way.
    try {
      TableFile.open(conf, file).close();
      return true;
    } catch (BadInputException e) {
      return e.getCause() != null && startsAsParquet(file, conf);
    }
  }

  /** A damaged file has no footer to show whose it is, and must not be passed over. */
  private static boolean startsAsParquet(Path file, Configuration conf) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return new String(in.readNBytes(4), UTF_8).equals("PAR1");
    }
  }
}
