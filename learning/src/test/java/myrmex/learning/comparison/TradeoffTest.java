package myrmex.learning.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import myrmex.learning.sleep.Tally;
import org.junit.jupiter.api.Test;

class TradeoffTest {
  private static Series series(String policy, double waitS, double... dailyKwh) {
    return new Series(
        policy,
        "",
        true,
        Arrays.stream(dailyKwh).mapToObj(kwh -> new Tally(1, kwh, 0, 1, waitS, waitS)).toList());
  }

  private static Tradeoff.EqualWait withAgentAt(double waitS) {
    return new Tradeoff(
            series("round-robin", 0, 100),
            List.of(
                series("dqn", waitS, 76),
                series("idle-timeout", 20, 95),
                series("spare-pool", 20, 90),
                series("spare-pool", 40, 89),
                series("spare-pool", 60, 70),
                series("forecast-pool", 20, 85)),
            1)
        .equalWait();
  }

  @Test
  void aRuleIsTakenAtItsBestMixOfSettingsForTheAgentsWait() {
    assertThat(withAgentAt(40).bestRule()).isEqualTo("spare-pool");
    assertThat(withAgentAt(40).savingPct().value()).isCloseTo(5, within(1e-9));
    assertThat(withAgentAt(500).savingPct().value()).isCloseTo(100 * (1 - 76.0 / 70), within(1e-9));
  }

  @Test
  void belowEveryRulesWaitTheAgentGetsNoCreditForItsOwn() {
    assertThat(withAgentAt(1).bestRule()).isEqualTo("forecast-pool");
    assertThat(withAgentAt(1).savingPct().value()).isCloseTo(100 * (1 - 76.0 / 85), within(1e-9));
  }

  @Test
  void intervalsSpanTheDaysAndArePaired() {
    List<Tradeoff.Point> points =
        new Tradeoff(
                series("round-robin", 0, 100, 100, 100, 100),
                List.of(series("dqn", 9, 50, 90, 50, 90), series("spare-pool", 9, 55, 99, 55, 99)),
                1)
            .points();
    Estimate saving = points.get(0).savingPct();
    assertThat(saving.value()).isCloseTo(30, within(1e-9));
    assertThat(saving.low()).isCloseTo(10, within(1e-9));
    assertThat(saving.high()).isCloseTo(50, within(1e-9));
    assertThat(points.get(1).overAgentPct().low()).isCloseTo(10, within(1e-9));
    assertThat(points.get(1).overAgentPct().high()).isCloseTo(10, within(1e-9));
  }

  @Test
  void oneDayGivesNoInterval() {
    assertThat(withAgentAt(40).savingPct().low()).isNull();
  }
}
