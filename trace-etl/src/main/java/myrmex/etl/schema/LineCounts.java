package myrmex.etl.schema;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import myrmex.etl.table.TableFile;

/**
 * What became of the lines of some input. Each count has its own keeper: the line reader, Parquet's
 * row groups, the writer of rejections, and the mapper. They travel in the footer of the raw file,
 * which is committed with the rows and needs no history server, as a job's counters would.
 *
 * @param rows the lines that gave a row, or several
 */
public record LineCounts(long lines, long rows, long rejected, long skipped) {
  public static final LineCounts NONE = new LineCounts(0, 0, 0, 0);

  private static final String LINES = "myrmex.lines";
  private static final String REJECTED = "myrmex.rejected";
  private static final String SKIPPED = "myrmex.skipped";
  private static final String FURTHER_ROWS = "myrmex.further_rows";
  private static final String UNFINISHED = "myrmex.unfinished";

  /** In the footer of a file whose last line, one of the skipped, was still being written. */
  public static final Map<String, String> ENDS_UNFINISHED = Map.of(UNFINISHED, "1");

  public static boolean endsUnfinished(TableFile file) {
    return file.footer().containsKey(UNFINISHED);
  }

  public static Map<String, String> footer(long lines, long rejected, long skipped) {
    return Map.of(
        LINES,
        Long.toString(lines),
        REJECTED,
        Long.toString(rejected),
        SKIPPED,
        Long.toString(skipped));
  }

  /** For the rows that lines gave after their first. */
  public static Map<String, String> footerOfFurtherRows(long count) {
    return count == 0 ? Map.of() : Map.of(FURTHER_ROWS, Long.toString(count));
  }

  /**
   * The counts of a committed raw file.
   *
   * @throws IOException unless lines = rows + rejected + skipped
   */
  public static LineCounts checked(String source, TableFile file) throws IOException {
    long rows = file.rows() - Long.parseLong(file.footer().getOrDefault(FURTHER_ROWS, "0"));
    LineCounts counts =
        new LineCounts(count(file, LINES), rows, count(file, REJECTED), count(file, SKIPPED));
    if (counts.lines != counts.rows + counts.rejected + counts.skipped) {
      throw new IOException(
          "the counts for %s do not add up: %d lines in, but %d rows, %d rejected and %d skipped."
              .formatted(source, counts.lines, counts.rows, counts.rejected, counts.skipped));
    }
    return counts;
  }

  private static long count(TableFile file, String key) {
    return Long.parseLong(Objects.requireNonNull(file.footer().get(key), key));
  }

  public LineCounts plus(LineCounts other) {
    return new LineCounts(
        lines + other.lines, rows + other.rows, rejected + other.rejected, skipped + other.skipped);
  }
}
