package myrmex.etl.ingest;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The bad lines of one input file, as CSV. The file exists only if there is one. */
final class RejectedLines implements Closeable {
  static final String FOLDER = "rejected";

  private static final int SHOWN = 3;

  private final Configuration conf;
  private final Path path;
  private @Nullable CsvOutput csv;
  private long count;

  RejectedLines(Configuration conf, Path path) {
    this.conf = conf;
    this.path = path;
  }

  /** The file that goes with one part of a raw table. */
  static Path fileOf(Path root, String table, String part) {
    return new Path(new Path(root, FOLDER), table + "-" + part + ".csv");
  }

  void write(String file, long line, String reason, String text) throws IOException {
    if (csv == null) {
      csv = new CsvOutput(path.getFileSystem(conf).create(path), "file", "line", "reason", "text");
    }
    csv.row(file, line, reason, text);
    count++;
  }

  long count() {
    return count;
  }

  /** The first few bad lines in those of these files that exist, each as a line of a message. */
  static String describeFirst(Configuration conf, List<Path> paths) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path path : paths) {
      FileSystem fs = path.getFileSystem(conf);
      if (lines.size() < SHOWN && fs.exists(path)) {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(fs.open(path))) {
          csv.stream().limit(SHOWN - lines.size()).map(RejectedLines::describe).forEach(lines::add);
        }
      }
    }
    return String.join("\n", lines);
  }

  private static String describe(NamedCsvRecord bad) {
    return "%s line %s: %s. It reads %s"
        .formatted(
            bad.getField("file"),
            bad.getField("line"),
            bad.getField("reason"),
            BadInputException.quote(bad.getField("text")));
  }

  @Override
  public void close() throws IOException {
    if (csv != null) {
      csv.close();
    }
  }
}
