package myrmex.etl.derive;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import myrmex.etl.schema.SeriesGrid;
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
   * @param identity equal for spans that repeat each other
   * @param continued whether it is the rest of a span that began in an earlier block
   */
  int add(long identity, long start, long end, boolean continued, double[] values) {
    int size = Long.BYTES * (3 + values.length);
    bytes = ByteArrays.grow(bytes, length + size);
    put(identity);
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

  /**
   * Adds the packed spans of one series to it, each but once. Repeats lie in one block of slots.
   */
  static final class Unpacker {
    private final SeriesWriter series;
    private final double[] values;
    private final LongSet inBlock = new LongOpenHashSet();
    private long block = Long.MIN_VALUE;
    private long rows;
    private long repeats;

    Unpacker(SeriesWriter series) {
      this.series = series;
      this.values = new double[series.grid().metrics().size()];
    }

    void add(Binary packed) throws IOException, InterruptedException {
      ByteBuffer in = packed.toByteBuffer();
      long blockOfAll =
          SeriesGrid.blockOf(series.grid().slotOf(in.getLong(in.position() + Long.BYTES)));
      if (blockOfAll != block) {
        block = blockOfAll;
        inBlock.clear();
      }
      while (in.hasRemaining()) {
        boolean isNew = inBlock.add(in.getLong());
        long start = in.getLong();
        long lengthAndFlag = in.getLong();
        for (int i = 0; i < values.length; i++) {
          values[i] = in.getDouble();
        }
        int begun = (lengthAndFlag & 1) == 0 ? 1 : 0;
        if (isNew) {
          series.add(start, start + (lengthAndFlag >> 1), values);
          rows += begun;
        } else {
          repeats += begun;
        }
      }
    }

    /** The rows that the spans began in, without repeats. */
    long rows() {
      return rows;
    }

    long repeats() {
      return repeats;
    }
  }
}
