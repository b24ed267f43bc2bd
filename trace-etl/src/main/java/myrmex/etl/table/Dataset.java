package myrmex.etl.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import myrmex.core.TimeRange;
import myrmex.etl.ingest.InputListing;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** A folder that holds a subfolder of Parquet files for each table. */
public record Dataset(Configuration conf, Path root, TimeRange range) {
  private static final String EXTENSION = ".parquet";
  private static final Pattern PART = Pattern.compile("part-\\d{5,}\\.parquet");

  /** With the rows of all times. */
  public Dataset(Configuration conf, Path root) {
    this(conf, root, TimeRange.ALL);
  }

  public static String fileName(int number) {
    return partName(number) + EXTENSION;
  }

  public static String partName(int number) {
    return String.format(Locale.ROOT, "part-%05d", number);
  }

  public Path fileOf(String table, int number) {
    return new Path(new Path(root, table), fileName(number));
  }

  /** The files that Myrmex wrote for a table, by number; none if there is no such table. */
  public List<Path> paths(String table) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    Path folder = new Path(root, new Path(null, null, table));
    if (!fs.exists(folder)) {
      return List.of();
    }
    // A folder that is still being filled has no list yet.
    Optional<Manifest> manifest = Manifest.in(fs, root).filter(listed -> !listed.isEmpty());
    if (manifest.isPresent() && !manifest.get().lists(table + "/")) {
      return List.of();
    }
    List<Path> paths = new ArrayList<>();
    for (FileStatus entry : fs.listStatus(folder, path -> PART.matcher(path.getName()).matches())) {
      Path path = entry.getPath();
      if (manifest.isEmpty() || manifest.get().owns(table + "/" + path.getName(), path, conf)) {
        paths.add(path);
      }
    }
    paths.sort(Comparator.comparing(Path::getName, NaturalOrder::compare));
    return paths;
  }

  public List<TableFile> files(String table) throws IOException {
    List<TableFile> files = new ArrayList<>();
    for (Path path : paths(table)) {
      files.add(TableFile.read(conf, path));
    }
    return files;
  }

  /** Whether the table has a file, with rows or without. */
  public boolean has(String table) throws IOException {
    return !paths(table).isEmpty();
  }

  /** How many rows the files of a table hold. */
  public long rows(String table) throws IOException {
    return files(table).stream().mapToLong(TableFile::rows).sum();
  }

  /** Streams the selected columns of a table. The row is filled again for each call. */
  public void scan(Table selection, Consumer<Row> sink) throws IOException {
    scan(selection, Long.MAX_VALUE, sink);
  }

  /** The same for the first rows alone. */
  public void scan(Table selection, long most, Consumer<Row> sink) throws IOException {
    Row row = new Row(selection);
    long left = most;
    for (Path file : paths(selection.name())) {
      try (TableReader rows = new TableReader(conf, file, selection.columnNames())) {
        while (rows.next(row)) {
          if (left-- == 0) {
            return;
          }
          sink.accept(row);
        }
      }
    }
  }

  /** The subfolders that may hold a table. */
  public List<String> names() throws IOException {
    return Arrays.stream(root.getFileSystem(conf).listStatus(root))
        .filter(entry -> entry.isDirectory() && !InputListing.isHidden(entry.getPath()))
        .map(entry -> entry.getPath().getName())
        .toList();
  }

  /** Every table that has a file, with its number of rows. */
  public Map<String, Long> rowCounts() throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    for (String table : names()) {
      files(table).forEach(file -> counts.merge(table, file.rows(), Long::sum));
    }
    return counts;
  }

  /** Moves or copies a file of the same file system to a place in this folder. */
  public void take(Path file, Path target, boolean move) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    fs.mkdirs(target.getParent());
    if (!(move ? fs.rename(file, target) : FileUtil.copy(fs, file, fs, target, false, conf))) {
      throw new IOException("cannot bring " + file + " to " + target);
    }
  }

  /** Moves in what a job has committed to its output folder. */
  public void adopt(Path jobOutput) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    for (FileStatus entry : fs.listStatus(jobOutput, path -> !InputListing.isHidden(path))) {
      Path target = new Path(root, entry.getPath().getName());
      if (fs.exists(target) || !fs.rename(entry.getPath(), target)) {
        throw new IOException("cannot move " + entry.getPath() + " to " + target);
      }
    }
  }
}
