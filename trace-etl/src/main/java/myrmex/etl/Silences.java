package myrmex.etl;

import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;

/**
 * The stretches of a day or more in which no job of a log ended. The log is taken to be missing
 * there, so a node without a job is not known to be idle.
 */
final class Silences {
  private static final String SETTING = "myrmex.series.silences";
  private static final long HOUR = 3600;
  private static final long SHORTEST_HOURS = 24;

  /** The start and the end of each in turn, in seconds. */
  private final long[] edges;

  private Silences(long[] edges) {
    this.edges = edges;
  }

  static Silences in(TableFolder tables) throws IOException {
    LongSortedSet hours = new LongAVLTreeSet();
    tables.scan(
        JobRuns.TABLE.select("end_s"),
        run -> {
          if (!run.isNull(0)) {
            hours.add((long) run.getDouble(0) / HOUR);
          }
        });
    long[] heard = hours.toLongArray();
    return new Silences(
        IntStream.range(1, heard.length)
            .filter(i -> heard[i] - heard[i - 1] > SHORTEST_HOURS)
            .boxed()
            .flatMapToLong(i -> LongStream.of((heard[i - 1] + 1) * HOUR, heard[i] * HOUR))
            .toArray());
  }

  void storeIn(Configuration conf) {
    conf.set(
        SETTING, Arrays.stream(edges).mapToObj(Long::toString).collect(Collectors.joining(",")));
  }

  static Silences from(Configuration conf) {
    return new Silences(
        Arrays.stream(conf.getTrimmedStrings(SETTING)).mapToLong(Long::parseLong).toArray());
  }

  boolean cover(long seconds) {
    int found = Arrays.binarySearch(edges, seconds);
    int edgesUpToIt = found >= 0 ? found + 1 : -found - 1;
    return edgesUpToIt % 2 == 1;
  }
}
