package myrmex.etl.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.UserText;

/**
 * The fields of one line, as places in its bytes. Padding and the quotes around a field are left
 * out. Nothing is allocated for a well-formed field.
 */
public final class CsvFields {
  /** What {@link #wholeNumber} gives for anything that is not one. */
  public static final long NOT_WHOLE = -1;

  private final byte separator;
  private final int[] starts;
  private final int[] ends;
  private byte[] line = {};
  private int count;

  /** Fields beyond {@code capacity} are counted, but cannot be read. */
  public CsvFields(int capacity, char separator) {
    this.separator = (byte) separator;
    starts = new int[capacity];
    ends = new int[capacity];
  }

  public void split(byte[] bytes, int length) {
    line = bytes;
    count = 0;
    int at = 0;
    while (at <= length) {
      int start = skipPadding(at, length);
      int end = start < length && line[start] == '"' ? closingQuote(start, length) : start;
      while (end < length && line[end] != separator) {
        end++;
      }
      add(start, end);
      at = end + 1;
    }
  }

  private int closingQuote(int opening, int length) {
    for (int at = opening + 1; at < length; at++) {
      if (line[at] == '"' && (++at == length || line[at] != '"')) {
        return at - 1;
      }
    }
    return opening;
  }

  private void add(int start, int paddedEnd) {
    if (count < starts.length) {
      int end = dropPadding(start, paddedEnd);
      boolean quoted = end - start >= 2 && line[start] == '"' && line[end - 1] == '"';
      starts[count] = quoted ? skipPadding(start + 1, end - 1) : start;
      ends[count] = quoted ? dropPadding(starts[count], end - 1) : end;
    }
    count++;
  }

  private int skipPadding(int start, int end) {
    while (start < end && isPadding(line[start])) {
      start++;
    }
    return start;
  }

  private int dropPadding(int start, int end) {
    while (end > start && isPadding(line[end - 1])) {
      end--;
    }
    return end;
  }

  private boolean isPadding(byte b) {
    return b == ' ' || (b == '\t' && separator != '\t');
  }

  public int count() {
    return count;
  }

  public boolean isEmpty(int field) {
    return starts[field] == ends[field];
  }

  /** An empty line, or a spreadsheet's empty row. */
  public boolean isBlank() {
    for (int field = 0; field < count; field++) {
      if (field == starts.length || !isEmpty(field)) {
        return false;
      }
    }
    return true;
  }

  public boolean isComment() {
    return !isEmpty(0) && line[starts[0]] == '#';
  }

  /** Digits up to 2^63-1. Data frames write {@code 7.0} in a column with gaps, which counts too. */
  public long wholeNumber(int field) {
    int at = starts[field];
    int end = ends[field];
    long value = 0;
    for (; at < end && isDigit(line[at]); at++) {
      int digit = line[at] - '0';
      if (value >= Long.MAX_VALUE / 10 && value > (Long.MAX_VALUE - digit) / 10) {
        return NOT_WHOLE;
      }
      value = value * 10 + digit;
    }
    return at > starts[field] && (at == end || isZeroFraction(at, end)) ? value : NOT_WHOLE;
  }

  private boolean isZeroFraction(int point, int end) {
    for (int at = point + 1; at < end; at++) {
      if (line[at] != '0') {
        return false;
      }
    }
    return line[point] == '.';
  }

  /**
   * A decimal number, or NaN. Java's own spellings, such as {@code 1f} or hexadecimal, are none.
   */
  public double number(int field) {
    int start = starts[field];
    int length = ends[field] - start;
    for (int at = start; at < start + length; at++) {
      byte b = line[at];
      if (!isDigit(b) && b != '.' && b != 'e' && b != 'E' && b != '-' && b != '+') {
        return Double.NaN;
      }
    }
    try {
      return JavaDoubleParser.parseDouble(line, start, length);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  public static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  /** Whether the field is this word of lower-case ASCII letters, in any case. */
  public boolean isWord(int field, String word) {
    boolean same = ends[field] - starts[field] == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (line[starts[field] + i] | 0x20) == word.charAt(i);
    }
    return same;
  }

  /** Whether the field is UTF-8 with no control character or stray quote. */
  public boolean isCleanText(int field) {
    boolean ascii = true;
    for (int at = starts[field]; at < ends[field]; at++) {
      byte b = line[at];
      if (b < 0) {
        ascii = false;
      } else if (b < ' ' || b == '"') {
        return false;
      }
    }
    return ascii || !UserText.isGarbled(text(field));
  }

  /** The fields of a line, up to the capacity, as a spreadsheet shows them. */
  public List<String> cells(byte[] bytes, int length) {
    split(bytes, length);
    return IntStream.range(0, Math.min(count, starts.length)).mapToObj(this::cell).toList();
  }

  /** A spreadsheet also pads with no-break spaces. */
  private String cell(int field) {
    return text(field).replace("\"\"", "\"").replace('\u00a0', ' ').strip();
  }

  public String text(int field) {
    return new String(line, starts[field], ends[field] - starts[field], UTF_8);
  }
}
