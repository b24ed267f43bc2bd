package myrmex.core;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes a CSV file in which text stays text when a spreadsheet opens it. */
public final class CsvOutput implements Closeable {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final CsvWriter writer;

  public CsvOutput(OutputStream out, String... header) {
    writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    writer.writeRecord(header);
  }

  /**
   * Numbers are written in full, without an exponent. Text that a formula starts with gets a {@code
   * '}.
   */
  public void row(Object... cells) {
    writer.writeRecord(Arrays.stream(cells).map(CsvOutput::format).toArray(String[]::new));
  }

  /** A cell's text without the mark that {@link #row} may have given it. */
  public static String unmarked(String cell) {
    return cell.length() > 1
            && cell.charAt(0) == '\''
            && FORMULA_STARTS.indexOf(cell.charAt(1)) >= 0
        ? cell.substring(1)
        : cell;
  }

  private static String format(Object cell) {
    if (cell instanceof Double value) {
      return TypedNumber.format(value);
    }
    String text = cell.toString();
    boolean formula =
        !(cell instanceof Number) && !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
    return formula ? "'" + text : text;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
