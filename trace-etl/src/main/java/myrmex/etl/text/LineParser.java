package myrmex.etl.text;

import java.util.Map;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/** Parses the lines of one file, in order, into rows of one raw table. */
public interface LineParser {
  Table table();

  /** The verdict on a line. A row is valid until the next call. */
  Verdict parse(byte[] line, int length);

  /** The verdict on a file's last line, if that has no line end. */
  default Verdict parseUnended(byte[] line, int length) {
    return parse(line, length);
  }

  /** What the raw file's footer is to say of the lines, once all are parsed. */
  default Map<String, String> footer() {
    return Map.of();
  }

  /** What a line turned out to be. */
  sealed interface Verdict {}

  /** A line that holds data. */
  record Parsed(Row row) implements Verdict {}

  /** A line that holds one row or more. Each is valid until the next is taken. */
  record ParsedRows(Iterable<Row> rows) implements Verdict {}

  /** A line that holds no data. */
  enum Skipped implements Verdict {
    BLANK,
    COMMENT,
    HEADER,
    /** It is read once the file has grown. */
    UNFINISHED
  }

  /** A bad line. The reason is a clause without a full stop. */
  record Rejected(String reason) implements Verdict {
    public static final String NOT_UTF_8 =
        "the line is not UTF-8 text; save the file as UTF-8, or name it .gz if it is gzipped";

    public static Rejected longerThan(int bytes) {
      return new Rejected("the line is longer than " + bytes + " bytes");
    }
  }
}
