package myrmex.learning.sleep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import myrmex.core.task.ThreadRunner;
import myrmex.learning.room.Metric;
import org.junit.jupiter.api.Test;

class TunedRulesTest {
  @Test
  void eachChosenSettingKeepsToTheAimAndNoOtherThatDoesSavesMuchMore() throws Exception {
    Study study = Sites.study(3, 1);
    TunedRules rules = TunedRules.tune(study, 1, ThreadRunner.onAllCores());
    Site site = rules.prepare(study.site());
    Replay replay = study.replay(1, rules.forecast());
    assertThat(rules.chosen())
        .extracting(RuleSetting::rule)
        .containsExactly(RuleSetting.Rule.values());
    for (RuleSetting chosen : rules.chosen()) {
      Tally own = rules.run(chosen, site, replay, SleepEpisode.Listener.NONE).total();
      assertThat(own.hotSpotHours()).isLessThanOrEqualTo(replay.baseline().total().hotSpotHours());
      assertThat(own.meanAddedWaitS()).isLessThanOrEqualTo(study.aimedWaitS());
      assertThat(
              rules.curve().stream()
                  .filter(other -> other.rule() == chosen.rule())
                  .map(other -> rules.run(other, site, replay, SleepEpisode.Listener.NONE).total()))
          .hasSizeGreaterThan(2)
          .noneMatch(
              other ->
                  other.meanAddedWaitS() <= study.aimedWaitS()
                      && other.energyKwh() < 0.995 * own.energyKwh());
    }
  }

  /** Its CPUs reach 78 degrees, so the inlets' limit alone would allow 85. */
  @Test
  void aRoomWithoutHotSpotsGetsNone() throws Exception {
    double[] spans = new double[20];
    Arrays.setAll(spans, server -> 29 + server);
    Study study =
        Sites.study(2, 1).at(Sites.of(spans).assuming(Assumptions.Figure.COOLING_GAIN_PCT, 15));
    TunedRules rules = TunedRules.tune(study, 1, ThreadRunner.onAllCores());
    Outcome outcome =
        rules.run(
            rules.forecastPool(),
            rules.prepare(study.site()),
            study.replay(2, rules.forecast()),
            SleepEpisode.Listener.NONE);
    assertThat(outcome.total().hotSpotHours()).isZero();
    assertThat(outcome.result().get(Metric.SUPPLY_OFFSET_C)).isGreaterThan(1.5);
  }
}
