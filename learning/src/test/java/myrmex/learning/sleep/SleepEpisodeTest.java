package myrmex.learning.sleep;

import static myrmex.learning.sleep.Sites.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Metric;
import myrmex.learning.room.TimedJob;
import myrmex.learning.sleep.Assumptions.Figure;
import org.junit.jupiter.api.Test;

/** Rooms whose energy and waits can be worked out by hand. */
class SleepEpisodeTest {
  private static final double JOULES_PER_KWH = 3.6e6;

  /** Sleeps at once, and steers toward an offset if it has one. */
  private record Eager(OptionalDouble offsetC) implements Controller {
    @Override
    public void place(Servers servers, Run run) {
      Controller.inParts(servers, run, cores -> Choices.firstAwake(servers, cores));
    }

    @Override
    public void tick(Servers servers) {
      Choices.sleepDownTo(servers, 0, 0);
    }

    @Override
    public OptionalDouble supplyOffsetC(Servers servers) {
      return offsetC;
    }
  }

  private static EpisodeResult eager(Site site, TimedJob... jobs) {
    return SleepEpisode.run(site, Sites.day(site, jobs), new Eager(OptionalDouble.empty()))
        .result();
  }

  @Test
  void roundRobinPaysIdlePowerAllDayAndAddsNoWait() {
    Site site = Sites.of(40, 40);
    EpisodeResult result =
        SleepEpisode.run(site, Sites.day(site, job(1000, 8, 3600, 1)), new RoundRobin(site))
            .result();
    assertThat(result.get(Metric.IT_ENERGY_KWH)).isCloseTo(2 * 24 * 0.1 + 0.2, within(1e-6));
    assertThat(result.get(Metric.ENERGY_KWH)).isCloseTo(1.25 * 5, within(1e-6));
    assertThat(result.get(Metric.MEAN_WAIT_S)).isZero();
    assertThat(result.get(Metric.AWAKE_SHARE)).isEqualTo(1);
  }

  @Test
  void aSleepingServerCostsItsJobTheDelayAndTheRoomOneCycle() {
    EpisodeResult result = eager(Sites.of(40, 40), job(600, 8, 3600, 1));
    double asleepJ = 2 * 86_400 * 10;
    double awakeJ = (300 + 60) * 90 + 3600 * 290 + 10 * 3600;
    assertThat(result.get(Metric.IT_ENERGY_KWH))
        .isCloseTo((asleepJ + awakeJ) / JOULES_PER_KWH, within(1e-6));
    assertThat(result.get(Metric.COOLING_ENERGY_KWH))
        .isCloseTo(result.get(Metric.IT_ENERGY_KWH) / 4, within(1e-9));
    assertThat(result.get(Metric.MEAN_WAIT_S)).isEqualTo(300);
    assertThat(result.get(Metric.CYCLES_PER_DAY)).isEqualTo(0.5);
  }

  @Test
  void aServerThatIsStillGoingToSleepFinishesThatFirst() {
    EpisodeResult result = eager(Sites.of(40), job(0, 8, 300, 1), job(620, 8, 60, 1));
    assertThat(result.get(Metric.ADDED_WAIT_S)).isEqualTo((300 + 40 + 300) / 2.0);
  }

  @Test
  void aDelayedJobDelaysTheOneThatQueuesBehindIt() {
    EpisodeResult result = eager(Sites.of(40), job(0, 8, 1000, 1), job(100, 8, 1000, 1));
    assertThat(result.get(Metric.MEAN_WAIT_S)).isEqualTo((300 + 1200) / 2.0);
    assertThat(result.get(Metric.ADDED_WAIT_S)).isEqualTo(300);
  }

  @Test
  void noServerSleepsMoreOftenThanItsLimitInAnyDay() {
    Site site = Sites.of(40).assuming(Figure.CYCLES_PER_DAY, 3);
    EpisodeResult result =
        eager(
            site,
            IntStream.range(0, 20)
                .mapToObj(hour -> job(3600L * hour, 8, 60, 1))
                .toArray(TimedJob[]::new));
    assertThat(result.get(Metric.MOST_CYCLES_PER_DAY)).isEqualTo(3);
    assertThat(result.get(Metric.ADDED_WAIT_S)).isEqualTo(4 * 300.0 / 20);
  }

  @Test
  void aWarmerSupplyTradesServerPowerForCoolingUpToTheInletsLimit() {
    Site site = Sites.of(40).assuming(Figure.CYCLES_PER_DAY, 0);
    EpisodeResult result =
        SleepEpisode.run(site, Sites.day(site), new Eager(OptionalDouble.of(50))).result();
    assertThat(result.get(Metric.SUPPLY_OFFSET_C)).isCloseTo(7, within(1e-9));
    assertThat(result.get(Metric.IT_ENERGY_KWH)).isCloseTo(24 * 0.107, within(1e-6));
    assertThat(result.get(Metric.COOLING_ENERGY_KWH))
        .isCloseTo(24 * 0.107 / 4 / Math.pow(1.03, 7), within(1e-6));
  }

  /**
   * At the inlets' limit this server would reach 95 degrees. The air needs an hour to cool by five.
   */
  @Test
  void aHotServerWaitsForColderAirAndNeverPassesTheLimit() {
    Site site = Sites.of(58);
    EpisodeResult result =
        SleepEpisode.run(
                site, Sites.day(site, job(7210, 8, 7200, 1)), new Eager(OptionalDouble.of(50)))
            .result();
    assertThat(result.get(Metric.MEAN_WAIT_S)).isBetween(3300.0, 3900.0);
    assertThat(result.get(Metric.PEAK_TEMP_C)).isCloseTo(90, within(1e-6));
  }

  @Test
  void everyRuleRunsEachJobOnceNoSoonerThanRoundRobin() {
    Study study = Sites.study(4, 1);
    Site site = study.site().ranked(3);
    Replay replay = study.replay(1, DemandForecast.fit(site, study.draw(1)));
    Tally baseline = replay.baseline().total();
    assertThat(baseline.addedWaitS()).isZero();
    for (RuleSetting.Rule rule : RuleSetting.Rule.values()) {
      List<Run> runs = new ArrayList<>();
      Controller policy =
          new RuleSetting(rule, 600, rule == RuleSetting.Rule.IDLE_TIMEOUT ? 0 : 0.05, 0.5)
              .start(replay.outlook(), new Thermostat(site, new Thermostat.Price(30, 0.2), replay));
      Tally total =
          SleepEpisode.run(
                  site,
                  replay.arrivals(),
                  policy,
                  new SleepEpisode.Listener() {
                    @Override
                    public void placed(Servers servers, Run run) {
                      runs.add(run);
                    }
                  })
              .total();
      assertThat(runs)
          .extracting(Run::job)
          .containsExactlyInAnyOrderElementsOf(replay.arrivals().jobs());
      assertThat(runs).allMatch(run -> run.coresLeft() == 0 && run.startS() >= run.job().dueS());
      assertThat(total.meanWaitS() - baseline.meanWaitS())
          .isCloseTo(total.meanAddedWaitS(), within(1e-6));
      assertThat(total.savingPct(baseline)).isGreaterThan(20);
    }
  }
}
