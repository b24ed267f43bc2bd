package myrmex.etl.ingest;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one input file in a raw table, and what their footer says of that file.
 *
 * @param rejections where its bad lines are, if it has any
 */
record RawFile(TableFile file, Path rejections) {
  private static final String FORMAT = DatasetManifest.FORMAT_KEY;
  private static final String SOURCE = DatasetManifest.SOURCE_KEY;
  private static final String STAMP = "myrmex.source_stamp";
  private static final String FINGERPRINT = "myrmex.source_fingerprint";

  /** In a merged Parquet file, whose name has only the number of its first input file. */
  private static final String NUMBER = "myrmex.source_number";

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

  /** The raw ones among the files of a folder, in shard order. */
  static List<RawFile> among(List<TableFile> files, Path root) {
    return files.stream()
        .filter(file -> !file.source().isEmpty())
        .map(
            file ->
                new RawFile(
                    file,
                    RejectedLines.fileOf(root, file.table(), Dataset.partName(numberOf(file)))))
        .sorted(Comparator.comparing(RawFile::source, Sources.SHARD_ORDER))
        .toList();
  }

  private static int numberOf(TableFile file) {
    String number = file.footer().get(NUMBER);
    return number == null ? Dataset.numberOf(file.path()) : Integer.parseInt(number);
  }

  /** That of the input file, within its table. */
  int number() {
    return numberOf(file);
  }

  /** Its rows, with this number in their footer or with none. */
  TableFile withNumber(@Nullable Integer number) {
    Map<String, String> footer = new TreeMap<>(file.footer());
    footer.compute(NUMBER, (key, old) -> number == null ? null : number.toString());
    return new TableFile(
        file.path(),
        file.bytes(),
        file.firstRow(),
        file.rows(),
        file.columns(),
        file.range(),
        footer);
  }

  String table() {
    return file.table();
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

  /** What its rows take from the input file's name, such as their series. */
  String named() {
    return file.footer().getOrDefault(DatasetManifest.NAMED_KEY, "");
  }

  /** The size and the date that the input file had. */
  String stamp() {
    return file.footer().getOrDefault(STAMP, "");
  }

  LineCounts counts() throws IOException {
    return LineCounts.checked(source(), file);
  }
}
