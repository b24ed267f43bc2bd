package myrmex.etl.format.google;

import java.util.ArrayList;
import java.util.List;
import myrmex.etl.table.Row;

/**
 * The events of one task in one microsecond, in the order of their lines. Where exports overlap,
 * several of them come again: in a later file, or at once if the files were joined.
 */
final class SameTimeEvents {
  /** The longest sequence that is looked for twice in a row. */
  private static final int LONGEST_REPEAT = 16;

  private final List<Row> events = new ArrayList<>();
  private long file;

  /** Where in {@link #events} the current file's next event belongs. */
  private int next;

  /** How many of the current file's first events, at the list's end, no earlier file has. */
  private int unplaced;

  /** Adds an event, and returns those that turn out to be repeats. */
  List<Row> add(Row event) {
    if (events.isEmpty() || event.getLong(TaskEvents.FILE) != file) {
      file = event.getLong(TaskEvents.FILE);
      next = 0;
      unplaced = 0;
    }
    for (int i = next; i < events.size() - unplaced; i++) {
      if (events.get(i).getLong(TaskEvents.FILE) != file && same(events.get(i), event)) {
        // What this file has before a shared event happened before it.
        List<Row> before = events.subList(events.size() - unplaced, events.size());
        List<Row> moved = List.copyOf(before);
        before.clear();
        events.addAll(i, moved);
        next = i + moved.size() + 1;
        unplaced = 0;
        return List.of(event);
      }
    }
    events.add(event.copy());
    unplaced++;
    return dropRepeatedEnd();
  }

  private List<Row> dropRepeatedEnd() {
    int size = events.size();
    for (int length = 1; length <= Math.min(LONGEST_REPEAT, size / 2); length++) {
      int matched = 0;
      while (matched < length
          && same(events.get(size - 1 - matched), events.get(size - 1 - matched - length))) {
        matched++;
      }
      if (matched == length) {
        List<Row> end = events.subList(size - length, size);
        List<Row> repeats = List.copyOf(end);
        end.clear();
        unplaced = Math.max(0, unplaced - length);
        return repeats;
      }
    }
    return List.of();
  }

  private static boolean same(Row one, Row other) {
    return one.getLong(TaskEvents.TYPE) == other.getLong(TaskEvents.TYPE)
        && one.getLong(TaskEvents.MACHINE) == other.getLong(TaskEvents.MACHINE);
  }

  /** Whether this event is of a later microsecond than those held. */
  boolean precede(Row event) {
    return !events.isEmpty()
        && events.get(0).getLong(TaskEvents.TIME) != event.getLong(TaskEvents.TIME);
  }

  /** Each event once, in order. The caller clears the list before the next microsecond. */
  List<Row> distinct() {
    return events;
  }
}
