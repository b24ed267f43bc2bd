package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;

/**
 * The time that a job log tells about, in epoch seconds: up to its last record, but for silences of
 * a day or more. The log is taken to be missing there, so a node without a job is not known to be
 * idle.
 */
public final class LogCoverage {
  private static final String SILENCES = "myrmex.series.silences";
  private static final String END = "myrmex.series.log_end";
  private static final long HOUR = 3600;
  private static final long SHORTEST_SILENCE_HOURS = 24;

  /** The start and the end of each silence in turn. */
  private final long[] edges;

  private final long end;

  private LogCoverage(long[] edges, long end) {
    this.edges = edges;
    this.end = end;
  }

  /** Gathers the times of a log's records, in any order. */
  public static final class Builder {
    private final LongSortedSet hours = new LongAVLTreeSet();
    private long end;

    public void add(long seconds) {
      hours.add(seconds / HOUR);
      end = Math.max(end, seconds);
    }

    public LogCoverage build() {
      long[] heard = hours.toLongArray();
      return new LogCoverage(
          IntStream.range(1, heard.length)
              .filter(i -> heard[i] - heard[i - 1] > SHORTEST_SILENCE_HOURS)
              .boxed()
              .flatMapToLong(i -> LongStream.of((heard[i - 1] + 1) * HOUR, heard[i] * HOUR))
              .toArray(),
          end);
    }
  }

  /** The time of the last record. */
  public long end() {
    return end;
  }

  /** The first time from this one on that lies in no silence. */
  long nextHeard(long seconds) {
    int passed = edgesUpTo(seconds);
    return passed % 2 == 1 ? edges[passed] : seconds;
  }

  /** For a time that lies in no silence: when the next one starts, or else the log ends. */
  public long nextSilence(long seconds) {
    int passed = edgesUpTo(seconds);
    return passed < edges.length ? edges[passed] : end;
  }

  private int edgesUpTo(long seconds) {
    int found = Arrays.binarySearch(edges, seconds);
    return found >= 0 ? found + 1 : -found - 1;
  }

  void storeIn(Configuration conf) {
    conf.set(
        SILENCES, Arrays.stream(edges).mapToObj(Long::toString).collect(Collectors.joining(",")));
    conf.setLong(END, end);
  }

  static LogCoverage from(Configuration conf) {
    return new LogCoverage(
        Arrays.stream(conf.getTrimmedStrings(SILENCES)).mapToLong(Long::parseLong).toArray(),
        conf.getLong(END, 0));
  }
}
