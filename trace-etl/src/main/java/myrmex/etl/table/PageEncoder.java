package myrmex.etl.table;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.Closeable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.io.api.Binary;

/** Lays out one Parquet page after another, and compresses it. */
final class PageEncoder implements Closeable {
  private static final int ZSTD_LEVEL = 1;
  private static final int RUN_HEADER_BYTES = 5;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
  private final NumberDictionary numbers = new NumberDictionary();
  private ByteBuffer page = ByteBuffer.allocate(0);
  private byte[] compressed = {};

  NumberDictionary numbers() {
    return numbers;
  }

  private void makeRoom(int bytes) {
    if (page.remaining() < bytes) {
      int capacity = Math.max(2 * page.capacity(), page.position() + bytes);
      page = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(page.flip());
    }
  }

  void putText(Binary text) {
    makeRoom(Integer.BYTES + text.length());
    page.putInt(text.length()).put(text.toByteBuffer());
  }

  void putPlain(Column.Kind kind, long[] values, int count) {
    makeRoom(Long.BYTES * count);
    switch (kind) {
      case INT -> {
        for (int i = 0; i < count; i++) {
          page.putInt((int) values[i]);
        }
      }
      case BOOLEAN -> {
        BitSet bits = new BitSet(count);
        for (int i = 0; i < count; i++) {
          bits.set(i, values[i] != 0);
        }
        page.put(Arrays.copyOf(bits.toByteArray(), groupsOfEight(count)));
      }
      default -> {
        page.asLongBuffer().put(values, 0, count);
        page.position(page.position() + Long.BYTES * count);
      }
    }
  }

  /** Which rows have a value: the length of what follows, and one run of bits. */
  void putLevels(byte[] present, int rows) {
    int groups = groupsOfEight(rows);
    makeRoom(Integer.BYTES + RUN_HEADER_BYTES + groups);
    int lengthAt = page.position();
    page.putInt(0);
    startPackedRun(groups);
    page.put(present, 0, groups).putInt(lengthAt, page.position() - lengthAt - Integer.BYTES);
  }

  /** Places in a dictionary, in whole bytes: zstd packs those better than a tight width would. */
  void putPlaces(long[] places, int count, int entries) {
    int width = entries <= 1 << 8 ? 1 : entries <= 1 << 16 ? 2 : 3;
    int groups = groupsOfEight(count);
    int length = width * groups * 8;
    makeRoom(1 + RUN_HEADER_BYTES + length + Integer.BYTES);
    page.put((byte) (width * Byte.SIZE));
    startPackedRun(groups);
    int start = page.position();
    // Each int's unused high bytes are overwritten by the next.
    for (int i = 0; i < count; i++) {
      page.putInt(start + i * width, (int) places[i]);
    }
    Arrays.fill(page.array(), start + count * width, start + length, (byte) 0);
    page.position(start + length);
  }

  private void startPackedRun(int groups) {
    int header = (groups << 1) | 1;
    for (; header >= 0x80; header >>>= 7) {
      page.put((byte) (header | 0x80));
    }
    page.put((byte) header);
  }

  private static int groupsOfEight(int count) {
    return (count + 7) / 8;
  }

  /** The page's bytes so far, before compression. */
  int size() {
    return page.position();
  }

  DictionaryPage endDictionary(int entries) {
    int size = size();
    return new DictionaryPage(end(), size, entries, Encoding.PLAIN);
  }

  /** The compressed page, valid until the next one ends. */
  BytesInput end() {
    compressed = ByteArrays.grow(compressed, Math.toIntExact(Zstd.compressBound(size())), 0);
    int length = zstd.compressByteArray(compressed, 0, compressed.length, page.array(), 0, size());
    page.clear();
    return BytesInput.from(compressed, 0, length);
  }

  @Override
  public void close() {
    zstd.close();
  }
}
