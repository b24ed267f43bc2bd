package myrmex.learning.demand;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class PastLoadsTest {
  private static final long HALF_DAY = 43_200;

  /** Its value at a step is that step's number. */
  private static Curve at(String name, long... steps) {
    return new Curve(
        name,
        "given",
        Map.of(),
        HALF_DAY,
        LongStream.of(steps).map(step -> step * HALF_DAY).toArray(),
        new double[][] {LongStream.of(steps).asDoubleStream().toArray()});
  }

  private static PastLoads of(Curve... curves) {
    KnownLoads known = new KnownLoads(List.of("cpu"), List.of(curves));
    return PastLoads.of(known, List.of(curves), known.curves());
  }

  @Test
  void aYoungSeriesRepeatsItsDaysOrStaysAtItsPeak() {
    PastLoads past =
        of(at("a", 0, 1, 2, 3, 4, 5), at("b", 0, 1, 2, 3, 4, 5), at("c", 3, 4, 5), at("d", 5));

    assertThat(past.loads().values().get(2)).containsExactly(4, 3, 4, 3, 4, 5);
    assertThat(past.loads().values().get(3)).containsOnly(5);
    assertThat(past.firstSteps()).containsExactly(0, 0, 3, 5);
  }

  @Test
  void anOutageOfTheMonitoringIsLeftOut() {
    PastLoads past = of(at("a", 0, 1, 2, 3), at("b", 0, 3), at("c", 0, 3));

    assertThat(past.loads().times()).containsExactly(0, 3 * HALF_DAY);
  }
}
