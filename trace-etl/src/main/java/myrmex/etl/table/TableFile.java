package myrmex.etl.table;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.Type;

/** One Parquet file of a table, and what its footer says. */
public record TableFile(Path path, long rows, List<String> columns, Map<String, String> footer) {
  /**
   * Reads the footer.
   *
   * @throws BadInputException if the file is damaged, or of a version that this release cannot read
   */
  public static TableFile read(Configuration conf, Path path) throws IOException {
    try (ParquetFileReader parquet = open(conf, path)) {
      return new TableFile(
          path,
          parquet.getRecordCount(),
          parquet.getFileMetaData().getSchema().getFields().stream().map(Type::getName).toList(),
          parquet.getFileMetaData().getKeyValueMetaData());
    }
  }

  /** Opens a file whose format version this release reads. */
  public static ParquetFileReader open(Configuration conf, Path path) throws IOException {
    HadoopInputFile file = HadoopInputFile.fromPath(path, conf);
    ParquetFileReader parquet;
    try {
      parquet =
          ParquetFileReader.open(
              file, HadoopReadOptions.builder(conf, path).usePageChecksumVerification().build());
    } catch (IOException | RuntimeException e) {
      throw damaged(path, e);
    }
    try {
      requireVersion(path, parquet.getFileMetaData().getKeyValueMetaData());
    } catch (BadInputException e) {
      parquet.close();
      throw e;
    }
    return parquet;
  }

  private static void requireVersion(Path path, Map<String, String> footer) {
    String version = footer.getOrDefault(TableWriter.VERSION_KEY, "");
    if (!version.matches("[0-9]{1,9}")) {
      throw new BadInputException(
          name(path) + " was not written by Myrmex. Move it away, or write the table again.");
    }
    FormatVersion.TABLES.requireReadable(name(path), Integer.parseInt(version));
  }

  static BadInputException damaged(Path path, Exception cause) {
    return new BadInputException(
        name(path) + " is damaged or cannot be read. Run the command that wrote it again.", cause);
  }

  private static String name(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }
}
