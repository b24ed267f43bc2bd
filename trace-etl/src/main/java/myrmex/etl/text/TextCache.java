package myrmex.etl.text;

import java.util.Arrays;
import org.apache.parquet.io.api.Binary;

/** Shares the values of text fields that repeat, as users and platforms do from line to line. */
public final class TextCache {
  private static final int SLOTS = 1 << 10;

  /** Names such as user17 differ at the end, and hashed names differ everywhere. */
  private static final int HASHED_BYTES = 8;

  private final Binary[] slots = new Binary[SLOTS];

  public TextCache() {
    Arrays.fill(slots, Binary.EMPTY);
  }

  /** The value of these bytes, which are copied if it is new. */
  public Binary get(byte[] line, int start, int end) {
    int hash = 0;
    for (int at = Math.max(start, end - HASHED_BYTES); at < end; at++) {
      hash = 31 * hash + line[at];
    }
    int slot = hash & (SLOTS - 1);
    byte[] known = slots[slot].getBytesUnsafe();
    if (!Arrays.equals(line, start, end, known, 0, known.length)) {
      slots[slot] = Binary.fromConstantByteArray(Arrays.copyOfRange(line, start, end));
    }
    return slots[slot];
  }
}
