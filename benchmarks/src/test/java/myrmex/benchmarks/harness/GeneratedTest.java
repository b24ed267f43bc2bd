package myrmex.benchmarks.harness;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedTest {
  private static double range(double[] times) {
    DoubleSummaryStatistics all = Arrays.stream(times).summaryStatistics();
    return all.getMax() - all.getMin();
  }

  @ParameterizedTest
  @CsvSource({
    "U_1_100, 1, 100, 99, 99",
    "U_10_100, 10, 100, 90, 90",
    "U_100_120, 100, 120, 20, 20",
    "U_100_200, 100, 200, 100, 100",
    "U_1000_1100, 1000, 1100, 100, 100",
    "TASK_CORRELATED, 2, 120, 19, 118",
    "MACHINE_CORRELATED, 2, 120, 118, 19"
  })
  void timesAreWholeAndSpanTheFamilysRange(
      Family family, double least, double most, double inARow, double inAColumn) {
    int size = 1000;
    double[][] times = family.draw(size, size, new Random(1));
    double[] all = Arrays.stream(times).flatMapToDouble(Arrays::stream).toArray();

    assertThat(Arrays.stream(all).allMatch(time -> time == Math.rint(time))).isTrue();
    assertThat(Arrays.stream(all).min()).hasValue(least);
    assertThat(Arrays.stream(all).max()).hasValue(most);
    assertThat(Arrays.stream(times).mapToDouble(GeneratedTest::range).max()).hasValue(inARow);
    assertThat(
            IntStream.range(0, size)
                .mapToDouble(j -> range(Arrays.stream(times).mapToDouble(row -> row[j]).toArray()))
                .max())
        .hasValue(inAColumn);
  }

  @Test
  void sixShapesOfEachFamilyCoverAllShapesEvenly() {
    List<Generated> instances = Generated.rotation(6);

    assertThat(instances).hasSize(42).doesNotHaveDuplicates();
    assertThat(
            instances.stream()
                .collect(groupingBy(one -> List.of(one.tasks(), one.machines()), counting()))
                .values())
        .hasSize(20)
        .containsOnly(2L, 3L);
  }

  @Test
  void theWholeRotationHasEveryFamilyInEveryShape() {
    assertThat(Generated.rotation(Generated.SHAPES)).hasSize(140).doesNotHaveDuplicates();
  }
}
