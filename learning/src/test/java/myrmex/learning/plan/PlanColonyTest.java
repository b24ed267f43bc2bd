package myrmex.learning.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Random;
import myrmex.colony.Mechanism;
import myrmex.core.task.ThreadRunner;
import myrmex.learning.room.Metric;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Sites;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.TunedRules;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PlanColonyTest {
  private static final Study STUDY = Sites.study(3, 1);
  private static TunedRules rules;

  @BeforeAll
  static void tune() throws Exception {
    rules = TunedRules.tune(STUDY, 1, ThreadRunner.onAllCores());
  }

  private static PlanColony.Result plan(Site site, Replay replay, int generations) {
    return new PlanColony(site, rules, rules.heat(), replay, EnumSet.allOf(Mechanism.class))
        .search(generations, 1);
  }

  @Test
  void theSearchImprovesOnItsSeedWhichBeatsTheRule() {
    Site site = rules.prepare(STUDY.site());
    Replay replay = STUDY.replay(2, rules.forecast());
    double ruleKwh =
        new Prices(rules.heat().hotSpotW(), 0)
            .costKwh(
                rules.run(rules.forecastPool(), site, replay, SleepEpisode.Listener.NONE).total());
    double seedKwh = plan(site, replay, 0).costKwh();
    assertThat(seedKwh).isLessThan(ruleKwh);
    assertThat(plan(site, replay, 3).costKwh()).isLessThan(seedKwh);
  }

  @Test
  void aPlanDelaysNoJobAndKeepsToTheLimitsWhateverIsAssumed() {
    Random random = new Random(1);
    for (int trial = 0; trial < 12; trial++) {
      Assumptions assumed =
          new Assumptions(
              random.nextInt(900),
              random.nextInt(600),
              random.nextInt(30),
              random.nextInt(20),
              random.nextInt(5),
              random.nextInt(15),
              0.5 + random.nextInt(8),
              20 + random.nextInt(12),
              84 + random.nextInt(8));
      Site site = rules.prepare(STUDY.site().assuming(STUDY.site().inlet(), assumed));
      Study study = new Study(site, STUDY.period(), 0.2 + 0.07 * trial, 28, 60);
      Outcome outcome = plan(site, study.replay(trial, rules.forecast()), 1).outcome();
      assertThat(outcome.total().addedWaitS()).as("%s", assumed).isZero();
      assertThat(outcome.result().get(Metric.PEAK_TEMP_C))
          .isLessThanOrEqualTo(assumed.cpuLimitC() + 1e-6);
      assertThat(outcome.result().get(Metric.MOST_CYCLES_PER_DAY))
          .isLessThanOrEqualTo(assumed.cyclesPerDay());
    }
  }
}
