package myrmex.etl;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.api.Binary;

/**
 * How often samples were taken, going by the first series of a table. All times are in seconds.
 *
 * @param step the commonest interval, or the median if none is common
 * @param phase what most times leave over when divided by the step; 0 if they do not agree
 */
record SampleRhythm(long step, long phase) {
  private static final int MOST_SERIES = 100;
  private static final int MOST_ROWS = 2_000_000;
  private static final double COMMON_SHARE = 0.1;

  /** A collector that is asked for a sample a minute manages one every 59 or 61 s. */
  private static final double JITTER = 0.05;

  private static final long MINUTE = 60;

  static SampleRhythm of(TableFolder tables) throws IOException {
    Map<Binary, LongArrayList> times = new HashMap<>();
    List<String> columns = SeriesLayout.FIXED_COLUMNS.subList(0, 2);
    Row row = new Row(columns.size());
    int rows = 0;
    for (Path file : tables.paths(SeriesLayout.TABLE)) {
      try (TableReader reader = new TableReader(tables.conf(), file, columns)) {
        for (; rows < MOST_ROWS && reader.next(row); rows++) {
          if (times.size() < MOST_SERIES || times.containsKey(row.getText(0))) {
            times
                .computeIfAbsent(row.getText(0), name -> new LongArrayList())
                .add(Math.round((double) row.getLong(1) / SeriesGrid.SECOND));
          }
        }
      }
    }
    return of(times.values().stream().map(LongArrayList::toLongArray).toList());
  }

  /** From the times of each series, in any order. */
  static SampleRhythm of(List<long[]> series) {
    LongArrayList intervals = new LongArrayList();
    for (long[] times : series) {
      long[] sorted = Arrays.stream(times).sorted().distinct().toArray();
      IntStream.range(1, sorted.length).forEach(i -> intervals.add(sorted[i] - sorted[i - 1]));
    }
    long step =
        intervals.isEmpty()
            ? Derivation.DEFAULT_STEP_SECONDS
            : stepOf(intervals.longStream().sorted().toArray());
    long[] phases =
        series.stream()
            .flatMapToLong(Arrays::stream)
            .map(time -> Math.floorMod(time, step))
            .toArray();
    return new SampleRhythm(step, commonest(phases, 0.5).orElse(0));
  }

  private static long stepOf(long[] sorted) {
    OptionalLong exact = commonest(sorted, 0.5);
    if (exact.isPresent()) {
      return exact.getAsLong();
    }
    long step = commonest(sorted, COMMON_SHARE).orElse(sorted[(sorted.length - 1) / 2]);
    long minutes = Math.round((double) step / MINUTE) * MINUTE;
    return Math.abs(minutes - step) <= JITTER * step ? minutes : step;
  }

  /** The smallest of the commonest values, if it has this share. */
  private static OptionalLong commonest(long[] values, double share) {
    return Arrays.stream(values)
        .boxed()
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
        .entrySet()
        .stream()
        .filter(entry -> entry.getValue() >= share * values.length)
        .min(
            Map.Entry.<Long, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .map(entry -> OptionalLong.of(entry.getKey()))
        .orElse(OptionalLong.empty());
  }

  /** How much before its slot a sample may be taken, in microseconds. */
  long earlyMicros() {
    return (long) (JITTER * step * SeriesGrid.SECOND);
  }
}
