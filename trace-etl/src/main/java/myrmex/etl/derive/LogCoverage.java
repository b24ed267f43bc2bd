package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The time that a job log tells about, in epoch seconds: up to its last record, but for silences of
 * a day or more. The log is taken to be missing there, so a node without a job is not known to be
 * idle.
 *
 * @param edges the start and the end of each stretch between silences in turn, on whole hours
 * @param end the time of the last record
 */
public record LogCoverage(long[] edges, long end) implements Serializable {
  static final LogCoverage NONE = new LogCoverage(new long[0], 0);

  private static final long HOUR = 3600;
  private static final long SHORTEST_SILENCE = 24 * HOUR;

  /** Gathers the times of a log's records, or the coverage of its files, in any order. */
  public static final class Builder {
    private final NavigableMap<Long, Long> endByStart = new TreeMap<>();
    private long end;

    public void add(long seconds) {
      long hour = seconds / HOUR * HOUR;
      endByStart.merge(hour, hour + HOUR, Math::max);
      end = Math.max(end, seconds);
    }

    public void add(LogCoverage part) {
      for (int i = 0; i < part.edges.length; i += 2) {
        endByStart.merge(part.edges[i], part.edges[i + 1], Math::max);
      }
      end = Math.max(end, part.end);
    }

    public LogCoverage build() {
      LongArrayList edges = new LongArrayList();
      endByStart.forEach(
          (from, to) -> {
            if (edges.isEmpty() || from - edges.topLong() >= SHORTEST_SILENCE) {
              edges.add((long) from);
              edges.add((long) to);
            } else {
              edges.add(Math.max(edges.popLong(), to));
            }
          });
      return new LogCoverage(edges.toLongArray(), end);
    }
  }

  /** The first time from this one on that lies in no silence. */
  long nextCovered(long seconds) {
    int passed = edgesUpTo(seconds);
    return passed % 2 == 0 && passed > 0 && passed < edges.length ? edges[passed] : seconds;
  }

  /** For a time that lies in no silence: when the next one starts, or else the log ends. */
  public long nextSilence(long seconds) {
    int next = Math.max(1, edgesUpTo(seconds));
    return next < edges.length - 1 ? edges[next] : end;
  }

  private int edgesUpTo(long seconds) {
    int found = Arrays.binarySearch(edges, seconds);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The time before which both have the same silences, and neither has ended. */
  long agreesUntil(LogCoverage other) {
    long[] own = silences();
    long[] others = other.silences();
    int differing = Arrays.mismatch(own, others);
    long until = Math.min(end, other.end);
    for (long[] silences : List.of(own, others)) {
      if (differing >= 0 && differing < silences.length) {
        until = Math.min(until, silences[differing]);
      }
    }
    return until;
  }

  private long[] silences() {
    return edges.length == 0 ? edges : Arrays.copyOfRange(edges, 1, edges.length - 1);
  }
}
