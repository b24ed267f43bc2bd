package myrmex.etl.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.Writable;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row, by column index. It is filled again for each row, so that reading and
 * writing allocate nothing. A null reads as 0, false or empty text.
 */
public final class Row implements Writable {
  // In the shuffle a value starts with its number of bytes, which is 0 for null, or with this tag.
  private static final int TEXT_TAG = Long.BYTES + 1;

  private boolean[] present = {};
  private long[] bits = {};
  private @Nullable Binary[] texts = {};

  /** Hadoop's streams are slow by the byte, so a row goes through this buffer. */
  private byte[] packed = {};

  /** For Hadoop, which then calls {@link #readFields}. */
  public Row() {}

  public Row(int width) {
    resize(width);
  }

  public Row(Table table) {
    this(table.columns().size());
  }

  private void resize(int width) {
    present = new boolean[width];
    bits = new long[width];
    texts = new Binary[width];
  }

  public boolean isNull(int column) {
    return !present[column];
  }

  public long getLong(int column) {
    return bits[column];
  }

  public int getInt(int column) {
    return (int) bits[column];
  }

  public double getDouble(int column) {
    return Double.longBitsToDouble(bits[column]);
  }

  public double getDoubleOrNaN(int column) {
    return present[column] ? getDouble(column) : Double.NaN;
  }

  public boolean getBoolean(int column) {
    return bits[column] != 0;
  }

  public Binary getText(int column) {
    Binary text = texts[column];
    return text == null ? Binary.EMPTY : text;
  }

  public String getString(int column) {
    return getText(column).toStringUsingUTF8();
  }

  public void clear() {
    Arrays.fill(present, false);
    Arrays.fill(bits, 0);
    Arrays.fill(texts, null);
  }

  public void setNull(int column) {
    present[column] = false;
    bits[column] = 0;
    texts[column] = null;
  }

  /** Sets an integer of either width. */
  public void setLong(int column, long value) {
    present[column] = true;
    bits[column] = value;
  }

  /** Rounds the value, and sets null if it is NaN. */
  public void setLongOrNull(int column, double value) {
    if (Double.isNaN(value)) {
      setNull(column);
    } else {
      setLong(column, Math.round(value));
    }
  }

  public void setDouble(int column, double value) {
    setLong(column, Double.doubleToRawLongBits(value));
  }

  /** Sets null unless the value is finite. */
  public void setDoubleOrNull(int column, double value) {
    if (Double.isFinite(value)) {
      setDouble(column, value);
    } else {
      setNull(column);
    }
  }

  public void setBoolean(int column, boolean value) {
    setLong(column, value ? 1 : 0);
  }

  /** The value's bytes must never change. */
  public void setText(int column, Binary value) {
    present[column] = true;
    texts[column] = value;
  }

  /** Sets null if the value is empty. */
  public void setText(int column, String value) {
    if (value.isEmpty()) {
      setNull(column);
    } else {
      setText(column, Binary.fromConstantByteArray(value.getBytes(UTF_8)));
    }
  }

  public void copy(int column, Row from, int fromColumn) {
    present[column] = from.present[fromColumn];
    bits[column] = from.bits[fromColumn];
    texts[column] = from.texts[fromColumn];
  }

  public Row copy() {
    Row copy = new Row(bits.length);
    for (int column = 0; column < bits.length; column++) {
      copy.copy(column, this, column);
    }
    return copy;
  }

  /** The width, the tags and numbers with their length, and then the bytes of each text. */
  @Override
  public void write(DataOutput out) throws IOException {
    packed = ByteArrays.grow(packed, bits.length * (1 + Long.BYTES));
    int at = 0;
    for (int column = 0; column < bits.length; column++) {
      Binary text = texts[column];
      long value = text == null ? bits[column] : text.length();
      int length = !present[column] ? 0 : Long.BYTES - Long.numberOfLeadingZeros(value | 1) / 8;
      packed[at++] = (byte) (text == null ? length : TEXT_TAG + length);
      for (int i = 0; i < length; i++) {
        packed[at++] = (byte) (value >>> (8 * i));
      }
    }
    out.writeInt((bits.length << Short.SIZE) | at);
    out.write(packed, 0, at);
    for (Binary text : texts) {
      if (text != null) {
        text.writeTo(out);
      }
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    int header = in.readInt();
    if (header >>> Short.SIZE != bits.length) {
      resize(header >>> Short.SIZE);
    }
    packed = ByteArrays.grow(packed, header & 0xFFFF);
    in.readFully(packed, 0, header & 0xFFFF);
    int at = 0;
    for (int column = 0; column < bits.length; column++) {
      int tag = packed[at++];
      long value = 0;
      for (int i = 0; i < tag % TEXT_TAG; i++) {
        value |= (packed[at++] & 0xFFL) << (8 * i);
      }
      setNull(column);
      if (tag > TEXT_TAG) {
        byte[] text = new byte[(int) value];
        in.readFully(text);
        setText(column, Binary.fromConstantByteArray(text));
      } else if (tag > 0) {
        setLong(column, value);
      }
    }
  }
}
