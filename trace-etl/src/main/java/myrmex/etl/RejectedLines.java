package myrmex.etl;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The bad lines of one input file, as CSV. The file exists only if there is one. */
final class RejectedLines implements Closeable {
  static final String FOLDER = "rejected";

  private final Configuration conf;
  private final Path path;
  private @Nullable CsvWriter csv;
  private long count;

  RejectedLines(Configuration conf, Path path) {
    this.conf = conf;
    this.path = path;
  }

  void write(String file, long line, String reason, String text) throws IOException {
    if (csv == null) {
      OutputStream out = path.getFileSystem(conf).create(path);
      csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
      csv.writeRecord("file", "line", "reason", "text");
    }
    csv.writeRecord(file, Long.toString(line), reason, text);
    count++;
  }

  long count() {
    return count;
  }

  /** The first bad line in a file of them, as one line of a message. */
  static String describeFirst(Configuration conf, Path path) throws IOException {
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().ofNamedCsvRecord(path.getFileSystem(conf).open(path))) {
      NamedCsvRecord first = csv.iterator().next();
      return "%s line %s: %s. It reads %s"
          .formatted(
              first.getField("file"),
              first.getField("line"),
              first.getField("reason"),
              BadInputException.quote(first.getField("text")));
    }
  }

  @Override
  public void close() throws IOException {
    if (csv != null) {
      csv.close();
    }
  }
}
