package myrmex.jobs.curves;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LowestRanksTest {
  @ParameterizedTest
  @CsvSource({"7, 1000, 7", "1000, 45, 5", "1000, 50, 5", "1000, 1, 1", "1000, 5000, 100"})
  void keepsTheLowestThatFillTheQuotaWhateverTheirOrder(int curves, int points, int kept) {
    List<Curve> all =
        new ArrayList<>(
            IntStream.range(0, 100).mapToObj(i -> Curve.of("c" + i, 1, new double[10])).toList());
    List<Curve> lowest =
        all.stream().sorted(Comparator.comparingLong(curve -> curve.rank(5))).limit(kept).toList();
    Collections.shuffle(all, new Random(curves + points));
    LowestRanks sample = new LowestRanks(new SampleJob.Quota(curves, points));

    all.forEach(curve -> sample.offer(curve, 5));

    assertThat(sample.curves()).isEqualTo(lowest);
  }
}
