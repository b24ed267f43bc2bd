package myrmex.etl;

import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Shares the values of text fields that repeat, as users and platforms do from line to line. */
final class TextCache {
  private static final int SLOTS = 1 << 10;

  private final Binary[] slots = new Binary[SLOTS];

  TextCache() {
    Arrays.fill(slots, Binary.EMPTY);
  }

  /** The value of a field, or null if it is not clean text. */
  @Nullable Binary get(CsvFields fields, int field) {
    int slot = fields.hash(field) & (SLOTS - 1);
    if (!fields.holds(field, slots[slot].getBytesUnsafe())) {
      if (!fields.isCleanText(field)) {
        return null;
      }
      slots[slot] = Binary.fromConstantByteArray(fields.bytes(field));
    }
    return slots[slot];
  }
}
