package myrmex.report.thermal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import myrmex.learning.comparison.Estimate;
import myrmex.learning.comparison.Tradeoff;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.thermal.InletEffect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SleepEvaluationTest {
  private static final SleepRoom ROOM =
      new SleepRoom(
          new Assumptions(300, 60, 10, 10, 6, 3, 5, 27, 90), InletEffect.ASSUMED, 60, 1, 0);

  private static Tradeoff.Point point(
      String policy, double savingPct, double waitS, double hotHours) {
    Estimate saving = new Estimate(savingPct, null, null);
    return new Tradeoff.Point(
        policy, "its setting", true, saving, saving, new Estimate(waitS, null, null), hotHours);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2.1 |  0.5 | 50 |  90 | 50 | dqn         | Use dqn",
        "1.9 |  0.5 | 50 |  90 | 50 | spare-pool  | no clear saving of 2%, so use spare-pool: its setting",
        "3.0 | -0.1 | 50 |  90 | 50 | spare-pool  | no clear saving of 2%",
        "3.0 |  0.5 | 61 |  90 | 50 | spare-pool  | does not keep to the limits",
        "3.0 |  0.5 | 50 | 101 | 50 | spare-pool  | does not keep to the limits",
        "1.0 |  0.5 | 50 |  90 | 61 | dqn         | No rule keeps to the limits",
        "3.0 |  0.5 | 61 |  90 | 61 | round-robin | keep round-robin"
      })
  void theAgentIsRecommendedOnlyIfItClearlyEarnsItsPlace(
      double leadPct,
      double lowPct,
      double waitS,
      double hotHours,
      double ruleWaitS,
      String recommended,
      String words) {
    SleepEvaluation evaluation =
        SleepEvaluation.of(
            ROOM,
            new Tradeoff.EqualWait("spare-pool", new Estimate(leadPct, lowPct, 5.0)),
            100,
            List.of(
                point("dqn", 22, waitS, hotHours),
                point("idle-timeout", 15, ruleWaitS, 90),
                point("spare-pool", 20, ruleWaitS, 90)),
            List.of());
    assertThat(evaluation.recommended()).isEqualTo(recommended);
    assertThat(evaluation.verdict()).contains(words);
  }
}
