package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.TableFile;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.fs.Path;

/**
 * One Parquet file of a raw table, and what its footer says of the input file that it holds.
 *
 * @param rejections where its bad lines are, if it has any
 */
public record RawFile(String table, TableFile file, Path rejections) {
  private static final String FORMAT = DatasetManifest.FORMAT_KEY;
  private static final String SOURCE = DatasetManifest.SOURCE_KEY;
  private static final String STAMP = "myrmex.source_stamp";
  private static final String FINGERPRINT = "myrmex.source_fingerprint";

  static Map<String, String> footer(TraceFormat format, Source source, String fingerprint) {
    return Map.of(
        FORMAT,
        format.toString(),
        SOURCE,
        source.file().name(),
        STAMP,
        source.file().stamp(),
        FINGERPRINT,
        fingerprint,
        IngestHistory.KEY,
        source.history().toString());
  }

  /** The raw files of all tables in a folder. */
  static List<RawFile> allIn(Dataset tables) throws IOException {
    List<RawFile> files = new ArrayList<>();
    for (TableFile file : tables.allFiles()) {
      if (file.footer().containsKey(SOURCE)) {
        String part = file.path().getName().replace(".parquet", "");
        files.add(
            new RawFile(
                file.table(), file, RejectedLines.fileOf(tables.root(), file.table(), part)));
      }
    }
    files.sort(Comparator.comparing(RawFile::source, Sources.SHARD_ORDER));
    return files;
  }

  String source() {
    return file.source();
  }

  String format() {
    return file.footer().getOrDefault(FORMAT, "");
  }

  String fingerprint() {
    return file.footer().getOrDefault(FINGERPRINT, "0-");
  }

  /** Whether this is that very file, with the size and the date that it had. */
  boolean isUnchanged(InputFile input) {
    return source().equals(input.name()) && input.stamp().equals(file.footer().get(STAMP));
  }

  LineCounts counts() throws IOException {
    return LineCounts.checked(source(), file);
  }

  /** Copies or moves the file and its rejections into a folder of tables, under this number. */
  void transfer(Dataset to, int number, boolean move) throws IOException {
    to.take(file.path(), new Path(new Path(to.root(), table), Dataset.fileName(number)), move);
    if (rejections.getFileSystem(to.conf()).exists(rejections)) {
      to.take(rejections, RejectedLines.fileOf(to.root(), table, Dataset.partName(number)), move);
    }
  }
}
