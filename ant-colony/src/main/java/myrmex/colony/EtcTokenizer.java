package myrmex.colony;

import java.io.IOException;
import java.io.Reader;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.core.UserText;

/**
 * The times in an ETC file, row by row, without ever holding a line. A {@code #} starts a comment.
 */
final class EtcTokenizer {
  private static final int LONGEST_WORD = 400;
  private static final int END = -1;

  private final Reader text;
  private final String file;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder word = new StringBuilder();
  private int position;
  private int filled;
  private long line = 1;
  private boolean wholeNumbers;

  EtcTokenizer(Reader text, String file) {
    this.text = text;
    this.file = file;
  }

  long line() {
    return line;
  }

  /** Whether every word so far in this row was digits alone. */
  boolean rowIsWholeNumbers() {
    return wholeNumbers;
  }

  /** Moves to the next line that holds a word. */
  boolean nextRow() throws IOException {
    wholeNumbers = true;
    while (!hasTime()) {
      int lineEnd = peek();
      if (lineEnd == END) {
        return false;
      }
      position++;
      if (lineEnd == '\r' && peek() == '\n') {
        position++;
      }
      line++;
    }
    return true;
  }

  /** Whether this line holds another word. */
  boolean hasTime() throws IOException {
    while (isSpace(peek())) {
      position++;
    }
    if (peek() == '#') {
      while (!endsLine(peek())) {
        position++;
      }
    }
    return !endsLine(peek());
  }

  double nextTime() throws IOException {
    word.setLength(0);
    for (int c = peek(); !isSpace(c) && !endsLine(c) && word.length() <= LONGEST_WORD; c = peek()) {
      wholeNumbers &= c >= '0' && c <= '9';
      word.append((char) c);
      position++;
    }
    String typed = word.toString();
    if (UserText.isGarbled(typed)) {
      throw BadInputException.at(
          file, line, "this is not UTF-8 text; save it so, and end a gzipped file's name in .gz.");
    }
    if (typed.indexOf(',') >= 0 || typed.indexOf(';') >= 0) {
      throw fault(typed, "but times are separated by whitespace, and decimals take a point.");
    }
    if (typed.length() > LONGEST_WORD) {
      throw fault(typed, "which is longer than the limit of " + LONGEST_WORD + " characters.");
    }
    try {
      double time = TypedNumber.parse(typed);
      if (time < 0 || time > Problem.LONGEST_TIME) {
        throw fault(
            typed,
            time < 0
                ? "which is negative; it must be 0 or more."
                : "which is above 1e100; use a larger unit.");
      }
      return time;
    } catch (NumberFormatException e) {
      throw fault(typed, String.valueOf(e.getMessage()));
    }
  }

  private BadInputException fault(String typed, String problem) {
    return BadInputException.at(
        file, line, "a time is " + BadInputException.quote(typed) + ", " + problem);
  }

  private static boolean endsLine(int c) {
    return c == '\n' || c == '\r' || c == END;
  }

  /** A caller's own reader may have left a byte-order mark in the text. */
  private static boolean isSpace(int c) {
    return !endsLine(c) && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff');
  }

  private int peek() throws IOException {
    if (position == filled) {
      position = 0;
      filled = Math.max(0, text.read(buffer));
    }
    return position < filled ? buffer[position] : END;
  }
}
