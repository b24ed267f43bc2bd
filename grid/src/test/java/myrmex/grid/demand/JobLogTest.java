package myrmex.grid.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class JobLogTest {
  @Property(seed = "1", tries = 100)
  void aStretchKeepsTheLogsOrderAndHasMeansOfOne(
      @ForAll @IntRange(min = 2, max = 12) int count, @ForAll long seed) {
    JobLog log =
        new JobLog(
            IntStream.range(0, 5)
                .mapToObj(number -> new Job(1e9 + number * number, 10 + number, number + 1))
                .toList());

    List<Job> jobs = log.stretch(count, seed);

    assertThat(jobs).hasSize(count).isSortedAccordingTo(Comparator.comparingDouble(Job::submit));
    assertThat(jobs.get(count - 1).submit()).isCloseTo(count - 1.0, within(1e-6));
    assertThat(jobs.stream().mapToDouble(Job::duration).sum()).isCloseTo(count, within(1e-9));
    assertThat(jobs.get(1).cores()).isEqualTo(jobs.get(0).cores() % 5 + 1);
  }
}
