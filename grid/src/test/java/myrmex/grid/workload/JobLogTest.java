package myrmex.grid.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.JobRun;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class JobLogTest {
  @Test
  void theBuilderSortsTheUsableRunsAndTakesTheStartForAMissingSubmission() {
    JobLog.Builder runs = new JobLog.Builder();
    runs.add(new JobRun("late", "u", Double.NaN, 9, 1, 1, 100, Double.NaN));
    runs.add(new JobRun("early", "u", 5, 20, 1, 1, 100, Double.NaN));
    runs.add(new JobRun("empty", "u", 1, 1, 0, 1, 100, Double.NaN));
    runs.add(new JobRun("timeless", "u", Double.NaN, Double.NaN, 1, 1, 100, Double.NaN));

    assertThat(runs.build().logged()).extracting(JobRun::jobId).containsExactly("early", "late");
    assertThat(runs.offered()).isEqualTo(4);
  }

  @Property(seed = "1", tries = 100)
  void aSampleKeepsTheLogsOrderAndHasMeansOfOne(
      @ForAll @IntRange(min = 2, max = 12) int count, @ForAll long seed) {
    JobLog log =
        new JobLog(
            IntStream.range(0, 5)
                .mapToObj(
                    number ->
                        new JobRun(
                            "j",
                            "u",
                            1e9 + number * number,
                            Double.NaN,
                            10 + number,
                            number + 1,
                            100,
                            Double.NaN))
                .toList());

    List<ScaledJob> jobs = log.sample(count, seed);

    assertThat(jobs)
        .hasSize(count)
        .isSortedAccordingTo(Comparator.comparingDouble(ScaledJob::submit));
    assertThat(jobs.get(count - 1).submit()).isCloseTo(count - 1.0, within(1e-6));
    assertThat(jobs.stream().mapToDouble(ScaledJob::duration).sum()).isCloseTo(count, within(1e-9));
    assertThat(jobs.get(1).cores()).isEqualTo(jobs.get(0).cores() % 5 + 1);
  }
}
