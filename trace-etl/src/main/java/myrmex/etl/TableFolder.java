package myrmex.etl;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder that holds a subfolder of Parquet files for each table. */
record TableFolder(Configuration conf, Path root) {
  private static final String EXTENSION = ".parquet";

  static String fileName(int number) {
    return partName(number) + EXTENSION;
  }

  static String partName(int number) {
    return String.format(Locale.ROOT, "part-%05d", number);
  }

  /** The files of a table in the order of their numbers; none if there is no such table. */
  List<Path> paths(String table) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    Path folder = new Path(root, table);
    if (!fs.exists(folder)) {
      return List.of();
    }
    return Arrays.stream(fs.listStatus(folder))
        .map(FileStatus::getPath)
        .filter(path -> path.getName().endsWith(EXTENSION) && !InputListing.isHidden(path))
        .sorted(Comparator.comparing(Path::getName, NaturalOrder::compare))
        .toList();
  }

  List<TableFile> files(String table) throws IOException {
    List<TableFile> files = new ArrayList<>();
    for (Path path : paths(table)) {
      files.add(TableFile.read(conf, path));
    }
    return files;
  }

  /** Every table that has a file, with its number of rows. */
  Map<String, Long> rowCounts() throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    for (FileStatus entry : root.getFileSystem(conf).listStatus(root)) {
      String table = entry.getPath().getName();
      if (entry.isDirectory() && !InputListing.isHidden(entry.getPath())) {
        files(table).forEach(file -> counts.merge(table, file.rows(), Long::sum));
      }
    }
    return counts;
  }

  /** Moves in what a job has committed to its output folder. */
  void adopt(Path jobOutput) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    for (FileStatus entry : fs.listStatus(jobOutput, path -> !InputListing.isHidden(path))) {
      Path target = new Path(root, entry.getPath().getName());
      if (fs.exists(target) || !fs.rename(entry.getPath(), target)) {
        throw new IOException("cannot move " + entry.getPath() + " to " + target);
      }
    }
  }
}
