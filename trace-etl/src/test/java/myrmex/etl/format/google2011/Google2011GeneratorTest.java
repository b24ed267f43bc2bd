package myrmex.etl.format.google2011;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.synthetic.SyntheticTrace;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class Google2011GeneratorTest {
  @Test
  void theShardsOfALargeTraceAreConsecutiveSlicesOfTime() throws Exception {
    SyntheticTrace trace = new Google2011Generator(1_200_000, 3);
    List<SyntheticTrace.File> files = trace.files();
    Map<String, LongSummaryStatistics> times = new TreeMap<>();

    trace.write(
        trace.blocks() - 1,
        (file, time, line) ->
            times
                .computeIfAbsent(files.get(file).path(), f -> new LongSummaryStatistics())
                .accept(time));

    assertThat(times).hasSameSizeAs(files);
    for (String table : List.of("job_events", "task_events", "task_usage")) {
      for (int shard = 1; shard < 3; shard++) {

        assertThat(times.get(name(table, shard - 1)).getMax())
            .isLessThan(times.get(name(table, shard)).getMin());
      }
    }
  }

  private static String name(String table, int shard) {
    return table + "/part-0000" + shard + "-of-00003.csv.gz";
  }

  @Property(tries = 15, seed = "2")
  void usageHasExactlyTheRowsAskedFor(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 20_001) int rows) throws Exception {
    SyntheticTrace trace = new Google2011Generator(rows, seed);
    List<SyntheticTrace.File> files = trace.files();
    Map<String, Integer> counts = new TreeMap<>();

    for (int block = 0; block < trace.blocks(); block++) {
      trace.write(
          block, (file, time, line) -> counts.merge(files.get(file).table(), 1, Integer::sum));
    }

    assertThat(counts).hasSize(4).containsEntry("task_usage", rows);
  }
}
