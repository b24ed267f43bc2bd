package myrmex.etl.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import myrmex.core.TimeRange;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet file of a table, and what its footer says. Where several input files were merged into
 * one Parquet file, each has a {@code TableFile} of its own, with its row groups and its footer.
 *
 * @param bytes of the whole Parquet file
 * @param range encloses the times of its rows
 */
public record TableFile(
    Path path,
    long bytes,
    long firstRow,
    long rows,
    List<String> columns,
    TimeRange range,
    Map<String, String> footer) {
  /** In a merged file: the rows and the footer of each file that went into it, as JSON. */
  private static final String PARTS = "myrmex.parts";

  /** A footer with so many row groups takes longer to parse than one of them takes to read. */
  private static final int LONG_FOOTER_GROUPS = 32;

  private record Part(long rows, Map<String, String> footer) {}

  private record ParsedFooter(Path path, long bytes, long modified, ParquetMetadata footer) {}

  /** The parts of a merged file are read one after another, each by a task of its own. */
  private static volatile @Nullable ParsedFooter lastLongFooter;

  /**
   * Reads the footer.
   *
   * @throws BadInputException if the file is damaged, or of a version that this release cannot read
   */
  public static TableFile read(Configuration conf, Path path) throws IOException {
    try (ParquetFileReader parquet = open(conf, path)) {
      Map<String, String> footer = parquet.getFileMetaData().getKeyValueMetaData();
      return of(conf, path, parquet, 0, new Part(parquet.getRecordCount(), footer));
    }
  }

  /** Like {@link #read}, but a merged file gives each of its parts. */
  static List<TableFile> readParts(Configuration conf, Path path) throws IOException {
    try (ParquetFileReader parquet = open(conf, path)) {
      Map<String, String> footer = parquet.getFileMetaData().getKeyValueMetaData();
      Part[] parts =
          footer.containsKey(PARTS)
              ? Json.MAPPER.readValue(footer.get(PARTS), Part[].class)
              : new Part[] {new Part(parquet.getRecordCount(), footer)};
      List<TableFile> files = new ArrayList<>();
      long firstRow = 0;
      for (Part part : parts) {
        files.add(of(conf, path, parquet, firstRow, part));
        firstRow += part.rows();
      }
      return files;
    }
  }

  private static TableFile of(
      Configuration conf, Path path, ParquetFileReader parquet, long firstRow, Part part)
      throws IOException {
    List<String> columns =
        parquet.getFileMetaData().getSchema().getFields().stream().map(Type::getName).toList();
    TimeRange range =
        TimeColumn.among(columns)
            .flatMap(
                time ->
                    groupsOf(parquet, firstRow, part.rows()).stream()
                        .map(time::rangeOf)
                        .reduce(TimeRange::span))
            .orElse(TimeRange.ALL);
    long bytes = path.getFileSystem(conf).getFileStatus(path).getLen();
    return new TableFile(
        path, bytes, firstRow, part.rows(), columns, range, new TreeMap<>(part.footer()));
  }

  private static List<BlockMetaData> groupsOf(ParquetFileReader parquet, long firstRow, long rows) {
    List<BlockMetaData> groups = new ArrayList<>();
    long start = 0;
    for (BlockMetaData group : parquet.getRowGroups()) {
      if (start >= firstRow && start - firstRow < rows) {
        groups.add(group);
      }
      start += group.getRowCount();
    }
    return groups;
  }

  /** Opens a file whose format version this release reads. */
  public static ParquetFileReader open(Configuration conf, Path path) throws IOException {
    FileStatus status = path.getFileSystem(conf).getFileStatus(path);
    HadoopInputFile file = HadoopInputFile.fromStatus(status, conf);
    ParquetReadOptions options =
        HadoopReadOptions.builder(conf, path).usePageChecksumVerification().build();
    ParsedFooter last = lastLongFooter;
    ParquetFileReader parquet;
    try {
      parquet =
          last != null && last.equals(parsed(status, last.footer()))
              ? ParquetFileReader.open(file, last.footer(), options, file.newStream())
              : ParquetFileReader.open(file, options);
    } catch (IOException | RuntimeException e) {
      throw damaged(path, e);
    }
    try {
      requireVersion(path, parquet.getFileMetaData().getKeyValueMetaData());
    } catch (BadInputException e) {
      parquet.close();
      throw e;
    }
    if (parquet.getRowGroups().size() >= LONG_FOOTER_GROUPS) {
      lastLongFooter = parsed(status, parquet.getFooter());
    }
    return parquet;
  }

  private static ParsedFooter parsed(FileStatus file, ParquetMetadata footer) {
    return new ParsedFooter(file.getPath(), file.getLen(), file.getModificationTime(), footer);
  }

  /** The name of its table, which is that of its folder. */
  public String table() {
    return Objects.requireNonNull(path.getParent()).getName();
  }

  /** The input file whose rows it holds, as the user knows it; empty unless the table is raw. */
  public String source() {
    return footer.getOrDefault(DatasetManifest.SOURCE_KEY, "");
  }

  public RowSpan rowSpan() {
    return new RowSpan(path, firstRow, rows);
  }

  /** Whether it may have a row in this range. */
  public boolean overlaps(TimeRange other) {
    return rows > 0 && range.overlaps(other);
  }

  /** The same file at another path. */
  public TableFile movedTo(Path target) {
    return new TableFile(target, bytes, firstRow, rows, columns, range, footer);
  }

  /** Copies the row groups of files with the same columns into one, which knows each as a part. */
  public static List<TableFile> mergeAsParts(Configuration conf, List<TableFile> files, Path target)
      throws IOException {
    List<Part> parts = files.stream().map(file -> new Part(file.rows, file.footer)).toList();
    Map<String, String> footer =
        files.size() == 1
            ? files.get(0).footer
            : Map.of(PARTS, Json.MAPPER.writeValueAsString(parts));
    copyGroups(conf, files, target, footer);
    return readParts(conf, target);
  }

  /** The same for a file that is one whole, with this footer. */
  public static TableFile merge(
      Configuration conf, List<TableFile> files, Path target, Map<String, String> footer)
      throws IOException {
    copyGroups(conf, files, target, footer);
    return read(conf, target);
  }

  private static void copyGroups(
      Configuration conf, List<TableFile> files, Path target, Map<String, String> entries)
      throws IOException {
    MessageType schema;
    try (ParquetFileReader first = open(conf, files.get(0).path)) {
      schema = first.getFileMetaData().getSchema();
    }
    try (ParquetFileWriter out =
        new ParquetFileWriter(
            HadoopOutputFile.fromPath(target, conf),
            schema,
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            /* pageWriteChecksumEnabled= */ true)) {
      out.start();
      for (TableFile file : files) {
        try (ParquetFileReader in = open(conf, file.path);
            SeekableInputStream bytes = HadoopInputFile.fromPath(file.path, conf).newStream()) {
          out.appendRowGroups(bytes, groupsOf(in, file.firstRow, file.rows), false);
        }
      }
      Map<String, String> footer = new TreeMap<>(entries);
      footer.putIfAbsent(TableWriter.VERSION_KEY, "" + FormatVersion.TABLES.current());
      out.end(footer);
    }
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

  static String name(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }
}
