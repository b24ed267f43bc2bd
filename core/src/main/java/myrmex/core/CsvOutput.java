package myrmex.core;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes a CSV file in which text stays text when a spreadsheet opens it. */
public final class CsvOutput implements Closeable {
  private static final String FORMULA_STARTS = "-=+@\t\r";

  private final CsvWriter writer;

  public CsvOutput(OutputStream out, String... header) {
    writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    writer.writeRecord(header);
  }

  /**
   * Numbers are written in full, without an exponent. Text that a spreadsheet would take for a
   * formula gets a {@code '} in front. So does such text after quote marks of its own, so that the
   * mark can always be taken off again.
   */
  public void row(Object... cells) {
    String[] texts = new String[cells.length];
    Arrays.setAll(texts, i -> format(cells[i]));
    writer.writeRecord(texts);
  }

  /** A cell's text without the mark that {@link #row} may have given it. */
  public static String unmarked(String cell) {
    return cell.startsWith("'") && needsMark(cell) ? cell.substring(1) : cell;
  }

  private static String format(Object cell) {
    if (cell instanceof Double value) {
      return TypedNumber.format(value);
    }
    String text = cell.toString();
    return !(cell instanceof Number) && needsMark(text) ? "'" + text : text;
  }

  private static boolean needsMark(String text) {
    int at = 0;
    while (at < text.length() && text.charAt(at) == '\'') {
      at++;
    }
    return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
