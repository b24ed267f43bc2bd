package myrmex.etl.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/** A parser of logs that are small enough to be read as strings. */
public abstract class TextParser implements LineParser {
  /** Filled again for each line. */
  protected final Row row;

  private final Table table;
  private final int longestLine;

  protected TextParser(Table table, int longestLine) {
    this.table = table;
    this.row = new Row(table);
    this.longestLine = longestLine;
  }

  @Override
  public final Table table() {
    return table;
  }

  /** The verdict on a line that is not blank, without its padding. */
  protected abstract Verdict parse(String line) throws BadLineException;

  @Override
  public final Verdict parse(byte[] line, int length) {
    if (length > longestLine) {
      return Rejected.longerThan(longestLine);
    }
    String text = new String(line, 0, length, UTF_8).strip();
    if (text.indexOf('\0') >= 0) {
      return new Rejected(Rejected.NOT_UTF_8);
    }

    try {
      return text.isEmpty() ? Skipped.BLANK : parse(text);
    } catch (BadLineException e) {
      return e.verdict();
    }
  }
}
