package myrmex.etl;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.io.api.Binary;

/** Spans of time with their values, packed for the shuffle. */
final class Spans {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final long place;
  private byte[] bytes = {};
  private int length;

  /** The place is that of the row which the first span comes from. */
  Spans(long place) {
    this.place = place;
  }

  long place() {
    return place;
  }

  /**
   * Returns the bytes that the span takes.
   *
   * @param continued whether it is the rest of a span that began in an earlier block
   */
  int add(long start, long end, boolean continued, double[] values) {
    int size = Long.BYTES * (2 + values.length);
    bytes = ByteArrays.grow(bytes, length + size);
    put(start);
    put(((end - start) << 1) | (continued ? 1 : 0));
    for (double value : values) {
      put(Double.doubleToRawLongBits(value));
    }
    return size;
  }

  private void put(long number) {
    LONGS.set(bytes, length, number);
    length += Long.BYTES;
  }

  boolean isEmpty() {
    return length == 0;
  }

  Binary packed() {
    return Binary.fromConstantByteArray(bytes, 0, length);
  }

  /** Adds packed spans to a series, and returns the number of rows that they began in. */
  static int unpack(Binary packed, SeriesWriter series) throws IOException, InterruptedException {
    ByteBuffer in = packed.toByteBuffer();
    double[] values = new double[series.grid().metrics().size()];
    int rows = 0;
    while (in.hasRemaining()) {
      long start = in.getLong();
      long lengthAndFlag = in.getLong();
      for (int i = 0; i < values.length; i++) {
        values[i] = in.getDouble();
      }
      series.add(start, start + (lengthAndFlag >> 1), values);
      rows += (lengthAndFlag & 1) == 0 ? 1 : 0;
    }
    return rows;
  }
}
