package myrmex.etl;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A parser of logs that are small enough to be read as strings. */
abstract class TextParser implements LineParser {
  private final int longestLine;

  TextParser(int longestLine) {
    this.longestLine = longestLine;
  }

  /** The verdict on a line that is not blank, without its padding. */
  abstract Verdict parse(String line) throws BadLineException;

  @Override
  public final Verdict parse(byte[] line, int length) {
    if (length > longestLine) {
      return Rejected.longerThan(longestLine);
    }
    String text = new String(line, 0, length, UTF_8);
    if (text.indexOf('\0') >= 0) {
      return new Rejected(Rejected.NOT_UTF_8);
    }
    text = (text.startsWith("\ufeff") ? text.substring(1) : text).strip();
    try {
      return text.isEmpty() ? Skipped.BLANK : parse(text);
    } catch (BadLineException e) {
      return e.verdict();
    }
  }
}
