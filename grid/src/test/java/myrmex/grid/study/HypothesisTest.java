package myrmex.grid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HypothesisTest {
  private enum Timing implements Metric {
    TIME
  }

  private static List<Measurement> runs(String policy, double... times) {
    return Arrays.stream(times)
        .mapToObj(time -> Measurement.of(policy).with(Timing.TIME, time))
        .toList();
  }

  private static Verdict verdict(boolean bestVariant, boolean moreIsBetter) {
    List<Measurement> all =
        Stream.of(
                runs("new", 11, 21, 31),
                runs("new-plus", 9, 19, 29.1),
                runs("old", 10, 20, 30),
                runs("odd", 40, 5, 30))
            .flatMap(List::stream)
            .toList();
    return new Hypothesis("new", bestVariant, Timing.TIME, moreIsBetter).verdictsOn(all).get(0);
  }

  @Test
  void anIntervalIsStudentsAndLeavesOutWhatWasNotMeasured() {
    assertThat(Estimate.of(1, 2, Double.NaN, 3).mean()).isEqualTo(2);
    assertThat(Estimate.of(1, 2, Double.NaN, 3).margin())
        .isCloseTo(4.3027 / Math.sqrt(3), within(1e-3));
    assertThat(Estimate.of(1).margin()).isNaN();
  }

  @Test
  void aLeadIsTakenSeedBySeedAgainstTheBestRival() {
    assertThat(verdict(false, false).rival().policy()).isEqualTo("old");
    assertThat(verdict(false, false).outcome()).isEqualTo(Verdict.Outcome.LOSES);
    assertThat(verdict(true, false).proposed().policy()).isEqualTo("new-plus");
    assertThat(verdict(true, false).outcome()).isEqualTo(Verdict.Outcome.WINS);
    assertThat(verdict(false, true).rival().policy()).isEqualTo("odd");
    assertThat(verdict(false, true).outcome()).isEqualTo(Verdict.Outcome.LEVEL);
  }
}
