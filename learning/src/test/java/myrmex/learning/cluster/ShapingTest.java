package myrmex.learning.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class ShapingTest {
  @Test
  void scalesToMeanZeroAndPopulationDeviationOne() {
    assertThat(new Shaping(4, Scaling.STANDARD).vectorOf(Curve.of("a", 60, 10, 30, 10, 30)))
        .containsExactly(-1, 1, -1, 1);
  }

  @Test
  void aFlatCurveIsAllZeroHoweverItIsStretched() {
    assertThat(
            new Shaping(7, Scaling.STANDARD).vectorOf(Curve.of("a", 60, 0.1, 0.1, 0.1, 0.1, 0.1)))
        .containsOnly(0);
  }

  @Test
  void aGapIsBridgedByAStraightLine() {
    Curve curve = Curve.of("a", 60, 1, Double.NaN, Double.NaN, 7, 5).select(0);

    assertThat(new Shaping(5, Scaling.NONE).vectorOf(curve)).containsExactly(1, 3, 5, 7, 5);
  }

  @Test
  void anotherLengthIsAveragedOverEqualPartsOfTheTime() {
    Curve curve = Curve.of("a", 60, 0, 8, 4, 12);

    assertThat(new Shaping(2, Scaling.NONE).vectorOf(curve)).containsExactly(4, 8);
    assertThat(new Shaping(3, Scaling.NONE).vectorOf(curve)).containsExactly(2, 6, 10);
    assertThat(new Shaping(8, Scaling.NONE).vectorOf(curve))
        .containsExactly(0, 0, 8, 8, 4, 4, 12, 12);
  }

  @Test
  void shapesAreAsLongAsTheMedianCurveUpToALimit() {
    IntFunction<Curve> of = points -> Curve.of("a", 60, new double[points]);

    assertThat(Shaping.of(List.of(of.apply(5), of.apply(900), of.apply(20)), Scaling.NONE).points())
        .isEqualTo(20);
    assertThat(Shaping.of(List.of(of.apply(5000)), Scaling.NONE).points())
        .isEqualTo(Shaping.MOST_POINTS);
  }
}
