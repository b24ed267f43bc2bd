package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/**
 * The time that a job log tells about, in epoch seconds: up to its last record, but for silences of
 * a day or more. The log is taken to be missing there, so a node without a job is not known to be
 * idle.
 *
 * @param edges the start and the end of each stretch between silences in turn
 * @param end the time of the last record
 */
public record LogCoverage(long[] edges, long end) implements Serializable {
  static final LogCoverage NONE = new LogCoverage(new long[0], 0);

  private static final long HOUR = 3600;
  static final long SHORTEST_SILENCE = 24 * HOUR;

  /** A log that is silent for longer is taken to be two logs, even where it lacks no job. */
  static final long LONGEST_HOLIDAY = 14 * 24 * HOUR;

  /** Gathers the times of a log's records, or the coverage of its files, in any order. */
  public static final class Builder {
    private final Long2LongMap endByStart = new Long2LongOpenHashMap();
    private long end;

    public void add(long seconds) {
      add(seconds, seconds);
    }

    /** Adds all times from one to another. */
    void add(long from, long to) {
      endByStart.mergeLong(from / HOUR * HOUR, to / HOUR * HOUR + HOUR, Math::max);
      end = Math.max(end, to);
    }

    public void add(LogCoverage part) {
      for (int i = 0; i < part.edges.length; i += 2) {
        endByStart.mergeLong(part.edges[i], part.edges[i + 1], Math::max);
      }
      end = Math.max(end, part.end);
    }

    public LogCoverage build() {
      return build(SHORTEST_SILENCE);
    }

    LogCoverage build(long shortestSilence) {
      LongArrayList edges = new LongArrayList();
      new TreeMap<>(endByStart)
          .forEach(
              (from, to) -> {
                if (edges.isEmpty() || from - edges.topLong() >= shortestSilence) {
                  edges.add((long) from);
                  edges.add((long) to);
                } else {
                  edges.add(Math.max(edges.popLong(), to));
                }
              });
      return new LogCoverage(edges.toLongArray(), end);
    }
  }

  /** The length of all stretches between silences. */
  long seconds() {
    long seconds = 0;
    for (int i = 0; i < edges.length; i += 2) {
      seconds += edges[i + 1] - edges[i];
    }
    return seconds;
  }

  /** The first time from this one on that lies in no silence. */
  long nextCovered(long seconds) {
    int passed = edgesUpTo(edges, seconds);
    return passed % 2 == 0 && passed > 0 && passed < edges.length ? edges[passed] : seconds;
  }

  /** For a time that lies in no silence: when the next one starts, or else the log ends. */
  public long nextSilence(long seconds) {
    int next = Math.max(1, edgesUpTo(edges, seconds));
    return next < edges.length - 1 ? edges[next] : end;
  }

  static int edgesUpTo(long[] edges, long seconds) {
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
