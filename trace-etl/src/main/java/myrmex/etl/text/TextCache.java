package myrmex.etl.text;

import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Shares the values of text fields that repeat, as users and platforms do from line to line. */
public final class TextCache {
  private static final int SLOTS = 1 << 10;

  private final Binary[] slots = new Binary[SLOTS];

  public TextCache() {
    Arrays.fill(slots, Binary.EMPTY);
  }

  /** The value of a field, or null if it is not clean text. */
  public @Nullable Binary get(CsvFields fields, int field) {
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
