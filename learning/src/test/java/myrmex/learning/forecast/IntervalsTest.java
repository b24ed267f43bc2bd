package myrmex.learning.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntervalsTest {
  private static final ErrorQuantiles SKEWED =
      ErrorQuantiles.of(new double[] {-3, -2, -1, 2, 8, 30});

  @Test
  void aScoreIsWhereTheQuantilesReachTheError() {
    assertThat(SKEWED.at(ErrorQuantiles.normalScore(0.95))).isCloseTo(8, within(1e-9));
    for (double error : new double[] {-9, -2.5, 0, 0.1, 12, 100}) {
      assertThat(SKEWED.at(Math.copySign(SKEWED.scoreOf(error), error)))
          .isCloseTo(error, within(1e-9));
    }
  }

  @Test
  void quantilesThatCrossAreStillInOrder() {
    ErrorQuantiles crossed = ErrorQuantiles.of(new double[] {-1, -2, 1, -1, 5, 3});

    assertThat(IntStream.rangeClosed(-30, 30).mapToDouble(i -> crossed.at(i / 10.0)).toArray())
        .isSorted();
  }

  @Test
  void eachLeadIsCalibratedOnItsOwnErrorsHoweverWrongTheQuantilesAre() {
    Random random = new Random(1);
    List<Intervals.Scored> errors =
        IntStream.range(0, 8000)
            .mapToObj(i -> i % 2 == 0 ? 2 : 40)
            .map(
                lead ->
                    new Intervals.Scored(
                        lead,
                        SKEWED.scoreOf(
                            Math.sqrt(lead)
                                * 1.5
                                * random.nextDouble()
                                * (random.nextBoolean() ? -0.5 : 3))))
            .toList();

    Intervals intervals = Intervals.of(errors.subList(0, 4000));

    for (int lead : new int[] {2, 40}) {
      for (double level : new double[] {0.5, 0.9}) {
        assertThat(
                errors.subList(4000, 8000).stream()
                        .filter(
                            error ->
                                error.lead() == lead
                                    && error.score() <= intervals.scoreFor(lead, level))
                        .count()
                    / 2000.0)
            .isCloseTo(level, within(0.035));
      }
    }
  }
}
