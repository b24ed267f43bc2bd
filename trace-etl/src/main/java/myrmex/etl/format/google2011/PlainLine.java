package myrmex.etl.format.google2011;

import java.util.List;
import java.util.stream.DoubleStream;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.TextCache;

/**
 * The fast path of {@link Google2011Parser}: reads a line of short numbers and ASCII words, without
 * quotes or padding, in one pass. It gives up on any other line.
 */
final class PlainLine {
  /** So many digits cannot overflow. */
  private static final int MOST_DIGITS = 18;

  /** A double holds these integers and powers exactly, so their quotient is rounded only once. */
  private static final long LARGEST_EXACT = 1L << 53;

  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

  private final boolean[] required;
  private final boolean[] fractional;
  private final boolean[] text;
  private final TextCache texts = new TextCache();
  private final long[] largest;

  PlainLine(List<Google2011Table.Field> fields) {
    required = new boolean[fields.size()];
    fractional = new boolean[fields.size()];
    text = new boolean[fields.size()];
    largest = new long[fields.size()];
    for (int i = 0; i < largest.length; i++) {
      Column column = fields.get(i).column();
      required[i] = column.required();
      fractional[i] = column.kind() == Column.Kind.DOUBLE;
      text[i] = column.kind() == Column.Kind.TEXT;
      largest[i] =
          column.kind() == Column.Kind.BOOLEAN
              ? 1
              : fractional[i] ? LARGEST_EXACT : fields.get(i).largest();
    }
  }

  /** Whether the line was plain. If not, the row is left half filled. */
  boolean read(byte[] line, int length, Row row) {
    int at = 0;
    for (int i = 0; i < largest.length; i++) {
      if (at > length) {
        return false;
      }
      if (at == length || line[at] == ',') {
        if (required[i]) {
          return false;
        }
        row.setNull(i);
      } else {
        at = text[i] ? readText(line, at, length, row, i) : readNumber(line, at, length, row, i);
        if (at < 0 || (at < length && line[at] != ',')) {
          return false;
        }
      }
      at++;
    }
    return at > length;
  }

  /** Returns where the word ends. */
  private int readText(byte[] line, int start, int length, Row row, int field) {
    int at = start;
    while (at < length && line[at] > '"' && line[at] != ',') {
      at++;
    }
    row.setText(field, texts.get(line, start, at));
    return at;
  }

  /** Returns where the number ends, or -1. */
  private int readNumber(byte[] line, int start, int length, Row row, int field) {
    long digits = 0;
    int point = -1;
    int at = start;
    for (; at < length; at++) {
      int digit = line[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (line[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    if (at == start || point == start || at - start > MOST_DIGITS || digits > largest[field]) {
      return -1;
    }
    if (!fractional[field]) {
      row.setLong(field, digits);
      return point < 0 ? at : -1;
    }
    int decimals = point < 0 ? 0 : at - point - 1;
    if (at + 2 < length
        && line[at] == 'e'
        && line[at + 1] == '-'
        && CsvFields.isDigit(line[at + 2])) {
      int exponent = line[at + 2] - '0';
      at += 3;
      if (at < length && CsvFields.isDigit(line[at])) {
        exponent = 10 * exponent + line[at++] - '0';
      }
      decimals += exponent;
    }
    if (decimals >= POWERS_OF_TEN.length) {
      return -1;
    }
    row.setDouble(field, digits / POWERS_OF_TEN[decimals]);
    return at;
  }
}
