package myrmex.core;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Writes a CSV file in which text stays text when a spreadsheet opens it. */
public final class CsvOutput implements Closeable {
  private static final Pattern MARKED = Pattern.compile("'*+[-=+@\t\r]");

  private final CsvWriter writer;

  public CsvOutput(OutputStream out, String... header) {
    writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    writer.writeRecord(header);
  }

  /**
   * Numbers are written in full, without an exponent. Text that starts as a formula does, or with
   * such marks and then so, gets a {@code '} in front.
   */
  public void row(Object... cells) {
    writer.writeRecord(Arrays.stream(cells).map(CsvOutput::format).toArray(String[]::new));
  }

  /** A cell's text without the mark that {@link #row} may have given it. */
  public static String unmarked(String cell) {
    return cell.startsWith("'") && MARKED.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }

  private static String format(Object cell) {
    if (cell instanceof Double value) {
      return TypedNumber.format(value);
    }
    String text = cell.toString();
    return !(cell instanceof Number) && MARKED.matcher(text).lookingAt() ? "'" + text : text;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
