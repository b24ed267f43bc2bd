package myrmex.etl.table;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Finds the distinct numbers of one column chunk after another. */
final class NumberDictionary {
  private static final int MOST_ENTRIES = 1 << 16;

  private final Long2IntOpenHashMap placeOf = new Long2IntOpenHashMap(16, 0.5f);
  private final LongArrayList entries = new LongArrayList();

  /**
   * Replaces each value by its place in {@link #entries}. If more than half of the values are
   * distinct, it leaves them as they were and returns false.
   */
  boolean replaceByPlaces(long[] values, int count) {
    int most = Math.min(MOST_ENTRIES, count / 2);
    placeOf.clear();
    entries.clear();
    long previous = 0;
    int place = -1;
    for (int i = 0; i < count; i++) {
      // In a log, most values repeat the one above them.
      if (values[i] != previous || i == 0) {
        previous = values[i];
        place = placeOf.getOrDefault(previous, -1);
      }
      if (place < 0) {
        place = entries.size();
        if (place == most) {
          restore(values, i);
          return false;
        }
        placeOf.put(values[i], place);
        entries.add(values[i]);
      }
      values[i] = place;
    }
    return true;
  }

  private void restore(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = entries.getLong((int) values[i]);
    }
  }

  /** Only the first {@link #size} are in use. */
  long[] entries() {
    return entries.elements();
  }

  int size() {
    return entries.size();
  }
}
