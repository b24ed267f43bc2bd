package myrmex.learning.advice;

import static org.assertj.core.api.Assertions.assertThat;

import myrmex.core.task.ThreadRunner;
import myrmex.learning.sleep.Assumptions.Figure;
import myrmex.learning.sleep.Sites;
import myrmex.learning.sleep.Study;
import org.junit.jupiter.api.Test;

class PowerSavingTest {
  private static PowerSaving advise(double mostWaitS, int cyclesPerDay, boolean maySleep)
      throws Exception {
    Study usual = Sites.study(4, 1);
    Study study =
        new Study(
            usual.site().ranked(3).assuming(Figure.CYCLES_PER_DAY, cyclesPerDay),
            usual.period(),
            0.3,
            28,
            mostWaitS);
    return PowerSaving.of(
        study, Sites.study(4, 2).at(study.site()), maySleep, null, ThreadRunner.onAllCores());
  }

  @Test
  void aTighterLimitOnWaitsOrCyclesGivesALongerTimeoutAndASmallerSaving() throws Exception {
    PowerSaving loose = advise(3600, 100, true);
    for (PowerSaving tight : new PowerSaving[] {advise(120, 100, true), advise(3600, 2, true)}) {
      assertThat(tight.suspendTimeS()).isGreaterThan(loose.suspendTimeS());
      assertThat(tight.advised().simulatedSavingPct())
          .isStrictlyBetween(0.0, loose.advised().simulatedSavingPct());
      assertThat(tight.advised().addedWaitS()).isLessThan(loose.advised().addedWaitS());
    }
    assertThat(loose.slurmSettings(Sites.ASSUMED))
        .contains("SuspendTime=" + loose.suspendTimeS(), "SuspendTimeout=60", "ResumeTimeout=600");
  }

  @Test
  void whereNoServerMaySleepOnlyTheOrderIsSimulated() throws Exception {
    for (PowerSaving saving : new PowerSaving[] {advise(3600, 0, true), advise(3600, 100, false)}) {
      assertThat(saving.slurmSettings(Sites.ASSUMED)).isEmpty();
      assertThat(saving.advised().mostCyclesPerDay() + saving.advised().addedWaitS()).isZero();
      assertThat(saving.advised().simulatedSavingPct()).isStrictlyBetween(0.0, 5.0);
    }
  }
}
