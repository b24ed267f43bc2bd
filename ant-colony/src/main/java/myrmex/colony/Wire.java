package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Arrays to and from the streams that carry a search between processes. */
final class Wire {
  private Wire() {}

  static void write(DataOutput out, int[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
    bytes.asIntBuffer().put(values);
    write(out, bytes);
  }

  static void write(DataOutput out, float[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length);
    bytes.asFloatBuffer().put(values);
    write(out, bytes);
  }

  private static void write(DataOutput out, ByteBuffer bytes) throws IOException {
    out.writeInt(bytes.capacity());
    out.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
  }

  @FunctionalInterface
  interface ItemWriter<T> {
    void write(T item) throws IOException;
  }

  @FunctionalInterface
  interface ItemReader<T> {
    T read() throws IOException;
  }

  static <T> void write(DataOutput out, List<T> items, ItemWriter<T> writer) throws IOException {
    out.writeInt(items.size());
    for (T item : items) {
      writer.write(item);
    }
  }

  static <T> List<T> readList(DataInput in, ItemReader<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(reader.read());
    }
    return items;
  }

  static int[] readInts(DataInput in) throws IOException {
    ByteBuffer bytes = read(in);
    int[] values = new int[bytes.capacity() / Integer.BYTES];
    bytes.asIntBuffer().get(values);
    return values;
  }

  static float[] readFloats(DataInput in) throws IOException {
    ByteBuffer bytes = read(in);
    float[] values = new float[bytes.capacity() / Float.BYTES];
    bytes.asFloatBuffer().get(values);
    return values;
  }

  /** Grows as the data arrives, so that a damaged length cannot exhaust the heap. */
  private static ByteBuffer read(DataInput in) throws IOException {
    int length = in.readInt();
    byte[] bytes = new byte[0];
    while (bytes.length < length) {
      int filled = bytes.length;
      bytes = Arrays.copyOf(bytes, (int) Math.min(length, 8L * filled + (1 << 16)));
      in.readFully(bytes, filled, bytes.length - filled);
    }
    return ByteBuffer.wrap(bytes);
  }
}
