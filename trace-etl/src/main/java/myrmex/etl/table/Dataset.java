package myrmex.etl.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import myrmex.core.FormatVersion;
import myrmex.core.TimeRange;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * A folder that holds a subfolder of Parquet files for each table, and a {@link DatasetManifest}. A
 * table that the manifest does not list, or a folder without one, is read from the files' footers.
 *
 * @param range the rows that {@link #scan} gives; a table without a time gives all
 */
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

  /** The number in the name of a table's file. */
  public static int numberOf(Path file) {
    return Integer.parseInt(file.getName().replaceAll("\\D", ""));
  }

  /** Hadoop's rule for markers, logs and unfinished output. */
  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  public Path fileOf(String table, int number) {
    return new Path(new Path(root, table), fileName(number));
  }

  private FileSystem fs() throws IOException {
    return root.getFileSystem(conf);
  }

  /** What Myrmex wrote here. A folder that is still being filled has no list yet. */
  private Optional<Manifest> ownFiles() throws IOException {
    return Manifest.in(fs(), root).filter(listed -> !listed.isEmpty());
  }

  /** Whether Myrmex wrote a file of this name at the top of the folder. */
  public boolean owns(String name) throws IOException {
    return ownFiles().map(own -> own.lists(name)).orElse(true) && fs().exists(new Path(root, name));
  }

  /** Empty for the tables of format versions 1 and 2. */
  public Optional<DatasetManifest> manifest() throws IOException {
    Path file = new Path(root, DatasetManifest.FILE);
    Optional<DatasetManifest> manifest =
        owns(file.getName()) ? Json.read(conf, file, DatasetManifest.class) : Optional.empty();
    manifest.ifPresent(
        found ->
            FormatVersion.DATASET.requireReadable(TableFile.name(file), found.formatVersion()));
    return manifest;
  }

  /** Writes the manifest, with these files. */
  public void writeManifest(List<TableFile> files) throws IOException {
    Json.write(conf, new Path(root, DatasetManifest.FILE), DatasetManifest.of(files));
  }

  /** The files that Myrmex wrote for a table and that are still there, whatever their times. */
  public List<TableFile> files(String table) throws IOException {
    return files(table, manifest());
  }

  private List<TableFile> files(String table, Optional<DatasetManifest> manifest)
      throws IOException {
    List<TableFile> listed = manifest.map(found -> found.filesOf(table, root)).orElse(List.of());
    if (listed.isEmpty()) {
      return unlistedFiles(table);
    }
    List<TableFile> files = new ArrayList<>();
    Map<Path, Optional<FileStatus>> found = new HashMap<>();
    for (TableFile file : listed) {
      boolean first = !found.containsKey(file.path());
      if (first) {
        found.put(file.path(), locate(file.path()));
      }
      Optional<FileStatus> status = Objects.requireNonNull(found.get(file.path()));
      if (status.isPresent() && status.get().getLen() == file.bytes()) {
        files.add(file.movedTo(status.get().getPath()));
      } else if (status.isPresent() && first) {
        files.addAll(TableFile.readParts(conf, status.get().getPath()));
      }
    }
    return files;
  }

  /** A file that an append keeps is not in its staging folder, but in the result around it. */
  private Optional<FileStatus> locate(Path file) throws IOException {
    FileSystem fs = fs();
    for (Path place : List.of(file, Manifest.published(file))) {
      if (fs.exists(place)) {
        return Optional.of(fs.getFileStatus(place));
      }
    }
    return Optional.empty();
  }

  private List<TableFile> unlistedFiles(String table) throws IOException {
    FileSystem fs = fs();
    Path folder = new Path(root, new Path(null, null, table));
    Optional<Manifest> own = fs.exists(folder) ? ownFiles() : Optional.empty();
    if (!fs.exists(folder) || (own.isPresent() && !own.get().lists(table + "/"))) {
      return List.of();
    }
    FileStatus[] entries = fs.listStatus(folder, path -> PART.matcher(path.getName()).matches());
    Arrays.sort(
        entries, Comparator.comparing(entry -> entry.getPath().getName(), NaturalOrder::compare));
    List<TableFile> files = new ArrayList<>();
    for (FileStatus entry : entries) {
      Path path = entry.getPath();
      if (own.isEmpty() || own.get().owns(table + "/" + path.getName(), path, conf)) {
        files.addAll(TableFile.readParts(conf, path));
      }
    }
    return files;
  }

  /** The files of all tables. Those whose name starts with {@code _} hold the state of appends. */
  public List<TableFile> allFiles() throws IOException {
    Optional<DatasetManifest> manifest = manifest();
    Set<String> tables = new TreeSet<>(manifest.map(DatasetManifest::tables).orElse(List.of()));
    for (FileStatus entry : fs().listStatus(root, path -> !isHidden(path.getName()))) {
      if (entry.isDirectory()) {
        tables.add(entry.getPath().getName());
      }
    }
    List<TableFile> files = new ArrayList<>();
    for (String table : tables) {
      files.addAll(files(table, manifest));
    }
    return files;
  }

  /** Whether the table has a file, with rows or without. */
  public boolean has(String table) throws IOException {
    return !files(table).isEmpty();
  }

  /** How many rows the files of a table hold, whatever their times. */
  public long rows(String table) throws IOException {
    return files(table).stream().mapToLong(TableFile::rows).sum();
  }

  /** How many rows were written to a table, if the folder has a manifest. */
  public OptionalLong rowsWritten(String table) throws IOException {
    return manifest().stream()
        .mapToLong(found -> found.filesOf(table, root).stream().mapToLong(TableFile::rows).sum())
        .findFirst();
  }

  /** Every table that has a file, with its number of rows. */
  public Map<String, Long> rowCounts() throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    allFiles().forEach(file -> counts.merge(file.table(), file.rows(), Long::sum));
    counts.keySet().removeIf(Dataset::isHidden);
    return counts;
  }

  /**
   * Streams the selected columns of a table. The row is filled again for each call. A column that a
   * file lacks is null, and a table that the folder lacks has no rows.
   */
  public void scan(Table selection, Consumer<Row> sink) throws IOException {
    scan(selection, Long.MAX_VALUE, sink);
  }

  /** The same for the first rows alone. */
  public void scan(Table selection, long most, Consumer<Row> sink) throws IOException {
    scan(files(selection.name()), selection, most, sink);
  }

  /** The same for some of the table's files. */
  public void scan(List<TableFile> files, Table selection, Consumer<Row> sink) throws IOException {
    scan(files, selection, Long.MAX_VALUE, sink);
  }

  private void scan(List<TableFile> files, Table selection, long most, Consumer<Row> sink)
      throws IOException {
    Row row = new Row(selection);
    long left = most;
    for (TableFile file : files.stream().filter(file -> file.overlaps(range)).toList()) {
      row.clear();
      try (TableReader rows =
          new TableReader(conf, file.rowSpan(), selection.columnNames(), range)) {
        while (rows.next(row)) {
          if (left-- == 0) {
            return;
          }
          sink.accept(row);
        }
      }
    }
  }

  /** Moves or copies a file of the same file system to a place in this folder. */
  public void take(Path file, Path target, boolean move) throws IOException {
    FileSystem fs = fs();
    fs.mkdirs(target.getParent());
    if (!(move ? fs.rename(file, target) : FileUtil.copy(fs, file, fs, target, false, conf))) {
      throw new IOException("cannot bring " + file + " to " + target);
    }
  }

  /** Moves in what a job has committed to its output folder. */
  public void adopt(Path jobOutput) throws IOException {
    FileSystem fs = fs();
    for (FileStatus entry : fs.listStatus(jobOutput, path -> !isHidden(path.getName()))) {
      Path target = new Path(root, entry.getPath().getName());
      if (fs.exists(target) || !fs.rename(entry.getPath(), target)) {
        throw new IOException("cannot move " + entry.getPath() + " to " + target);
      }
    }
  }
}
