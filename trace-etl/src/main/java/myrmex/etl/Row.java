package myrmex.etl;

import java.util.Arrays;
import org.apache.parquet.io.api.Binary;

/**
 * The values of one row, by column index. It is filled again for each row, so that reading and
 * writing allocate nothing. A null reads as 0 or false.
 */
final class Row implements LineParser.Verdict {
  private final boolean[] present;
  private final long[] bits;
  private final Binary[] texts;

  Row(Table table) {
    int width = table.columns().size();
    present = new boolean[width];
    bits = new long[width];
    texts = new Binary[width];
    Arrays.fill(texts, Binary.EMPTY);
  }

  boolean isNull(int column) {
    return !present[column];
  }

  long getLong(int column) {
    return bits[column];
  }

  int getInt(int column) {
    return (int) bits[column];
  }

  double getDouble(int column) {
    return Double.longBitsToDouble(bits[column]);
  }

  boolean getBoolean(int column) {
    return bits[column] != 0;
  }

  Binary getText(int column) {
    return texts[column];
  }

  void setNull(int column) {
    present[column] = false;
    bits[column] = 0;
    texts[column] = Binary.EMPTY;
  }

  /** Sets an integer of either width. */
  void setLong(int column, long value) {
    present[column] = true;
    bits[column] = value;
  }

  void setDouble(int column, double value) {
    setLong(column, Double.doubleToRawLongBits(value));
  }

  void setBoolean(int column, boolean value) {
    setLong(column, value ? 1 : 0);
  }

  void setText(int column, Binary value) {
    present[column] = true;
    texts[column] = value;
  }

  void copy(int column, Row from, int fromColumn) {
    present[column] = from.present[fromColumn];
    bits[column] = from.bits[fromColumn];
    texts[column] = from.texts[fromColumn];
  }
}
