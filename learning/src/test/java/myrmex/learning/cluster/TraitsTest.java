package myrmex.learning.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class TraitsTest {
  private static Curve curve(long step, int points, IntToDoubleFunction value) {
    return Curve.of("a", step, IntStream.range(0, points).mapToDouble(value).toArray()).select(0);
  }

  @Test
  void followTheirDefinitions() {
    // Mean 2 and variance 3. The changes are 0, 0 and 4.
    assertThat(Traits.of(Curve.of("a", 300, 1, 1, 1, 5)).values())
        .containsExactly(
            new double[] {2, Math.sqrt(3) / 2, 1 - Math.sqrt(Math.PI / 6), 2 / 3.0, 1 / 9.0, 0, 0},
            within(1e-12));
    assertThat(Traits.of(Curve.of("a", 300, -3, -3, -3, -3)))
        .isEqualTo(new Traits(-3, 0, 0, 1, 0, 0, 0));
  }

  @Test
  void cyclesGoByTheClockThroughGapsAndAreToldApart() {
    Random gaps = new Random(1);
    Traits cron =
        Traits.of(curve(300, 2000, at -> gaps.nextInt(5) == 0 ? Double.NaN : at % 12 == 5 ? 9 : 1));
    Traits office = Traits.of(curve(60, 5760, at -> Math.sin(at * Math.PI / 720)));

    assertThat(cron.hourly()).isGreaterThan(0.9);
    assertThat(cron.daily()).isLessThan(0.02);
    assertThat(office.hourly()).isLessThan(0.02);
    assertThat(office.daily()).isGreaterThan(0.9);
  }

  @Test
  void neitherADriftNorLessThanTwoCyclesIsACycle() {
    assertThat(Traits.of(curve(300, 576, at -> at)).daily()).isZero();
    assertThat(Traits.of(curve(300, 575, at -> at % 288)).daily()).isZero();
    assertThat(Traits.of(curve(300, 576, at -> at % 288)).daily()).isGreaterThan(0.9);
  }

  @Test
  void onlyTheRecentPartCounts() {
    assertThat(Traits.of(curve(300, 3048, at -> at < 1000 ? 90 : 1)).level()).isEqualTo(1);
    assertThat(Traits.recent(curve(60, 20_000, at -> at)).size()).isEqualTo(7 * 1440);
  }

  @Test
  void anyCurveHasABoundedVectorAndFiniteTraits() {
    Random random = new Random(1);
    double[] extremes = {0, 1e100, -1e100, Double.MIN_VALUE, 1e-162, -1e-160, 0.1, -7};
    for (int trial = 0; trial < 500; trial++) {
      double[] two = {extremes[random.nextInt(8)], extremes[random.nextInt(8)]};
      Curve curve =
          curve(1 + random.nextInt(9000), random.nextInt(60), at -> two[random.nextInt(2)]);
      for (Profiling profiling :
          List.of(new Profiling(1, 1), Profiling.of(List.of(Traits.of(curve))))) {
        double[] vector = profiling.vectorOf(curve);

        assertThat(Arrays.stream(vector)).allMatch(value -> Math.abs(value) <= 1);
        assertThat(Arrays.stream(profiling.behaviourOf(vector).traits().values()))
            .allMatch(Double::isFinite);
      }
    }
  }

  @Test
  void storedClustersAssignAndDescribeAsBefore() throws IOException {
    Profiling profiling = new Profiling(10, 0.5);
    Curve idle = curve(300, 48, at -> 1);
    Curve cron = curve(300, 48, at -> at % 12 == 3 ? 130 : 10);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Clusters.FILE.write(
        new Clusters("cpu", profiling, List.of(profiling.vectorOf(idle), profiling.vectorOf(cron))),
        out);

    Clusters read = Clusters.FILE.read(new ByteArrayInputStream(out.toByteArray()), "c.json");

    assertThat(read.embedding()).isEqualTo(profiling);
    assertThat(List.of(read.nearest(idle), read.nearest(cron))).containsExactly(0, 1);
    assertThat(read.behaviours())
        .extracting(Profiling.Behaviour::description)
        .containsExactly("low, flat", "high, often unchanged, bursty, hourly cycle");
    assertThat(read.behaviours().get(1).traits().level()).isCloseTo(20, within(1e-9));
  }
}
