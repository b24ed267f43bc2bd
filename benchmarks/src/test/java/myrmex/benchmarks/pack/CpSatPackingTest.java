package myrmex.benchmarks.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.colony.packing.Demands;
import org.junit.jupiter.api.Test;

class CpSatPackingTest {
  @Test
  void itGoesOnUntilItsPlacementFitsInEveryDimension() {
    List<double[]> curves =
        IntStream.range(0, 6)
            .mapToObj(
                one ->
                    IntStream.range(0, 12)
                        .mapToDouble(step -> step < 11 ? 3 : one < 3 ? 5.5 : 0)
                        .toArray())
            .toList();
    Demands demands =
        new Demands(
            List.of("a", "b", "c", "d", "e", "f"),
            List.of("cpu"),
            new double[] {10},
            LongStream.range(0, 12).toArray(),
            curves);

    assertThat(
            CpSatPacking.hosts(demands, IntStream.range(0, 6).toArray(), Duration.ofMinutes(1), 1))
        .isEqualTo(3);
  }
}
