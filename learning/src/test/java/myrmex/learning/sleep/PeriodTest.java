package myrmex.learning.sleep;

import static myrmex.learning.sleep.Sites.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.learning.room.Metric;
import myrmex.learning.room.TimedJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodTest {
  private final Site site = Sites.of(Sites.spans(200));
  private final Period period = Sites.workingDays(7, 1);

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.2, 0.4})
  void theJobsHoldTheLoadThatIsAskedFor(double load) {
    Arrivals arrivals = period.draw(site, load, 28, 3);
    assertThat(SleepEpisode.run(site, arrivals, new RoundRobin(site)).result().get(Metric.LOAD))
        .isCloseTo(load, within(0.01));
  }

  /** The first day brings five days of work for the whole room. */
  @Test
  void anEpisodeStartsWithTheBacklogOfTheDaysBefore() {
    List<TimedJob> jobs = new ArrayList<>();
    IntStream.range(0, 72).forEach(i -> jobs.add(job(i, 8, 3600, 1)));
    IntStream.range(0, 3).forEach(i -> jobs.add(job(5L * Arrivals.DAY_S + i, 1, 1, 1)));
    Site one = Sites.of(40);
    for (int seed = 0; seed < 12; seed++) {
      Arrivals arrivals = Period.of(jobs).draw(one, 5.0 / 6, 28, seed);
      assertThat(SleepEpisode.run(one, arrivals, new RoundRobin(one)).result().get(Metric.LOAD))
          .isCloseTo(5.0 / 6, within(0.01));
    }
  }

  @Test
  void jobsComeInTheLogsOrderAtTheirOwnTimeOfTheWeek() {
    Arrivals arrivals = period.draw(site, 0.4, 28, 5);
    List<Job> scored =
        arrivals.jobs().stream()
            .filter(job -> job.arrivalS() >= 0)
            .sorted(Comparator.comparingLong(job -> arrivals.logTimeS(job.arrivalS())))
            .toList();
    assertThat(scored.stream().map(PeriodTest::submitS)).isSorted();
    assertThat(scored.stream().map(Job::logged).distinct())
        .containsExactlyInAnyOrderElementsOf(period.jobs());
    assertThat(scored)
        .allMatch(
            job ->
                arrivals.logTimeS(job.arrivalS()) - submitS(job) >= 0
                    && arrivals.logTimeS(job.arrivalS()) - submitS(job) < 900);
  }

  private static long submitS(Job job) {
    return job.logged().request().day() * Arrivals.DAY_S + job.logged().secondOfDay();
  }

  @Test
  void theDaysOfAFewLongJobsBeforeTheLogAreLeftOut() {
    List<TimedJob> jobs = new ArrayList<>(List.of(job(0, 8, 40 * Arrivals.DAY_S, 1)));
    IntStream.range(0, 240).forEach(i -> jobs.add(job(30L * Arrivals.DAY_S + 1080L * i, 8, 60, 1)));
    assertThat(Period.of(jobs)).extracting(Period::firstDay, Period::days).containsExactly(30L, 3);
  }

  @Test
  void oneStrayJobAtEitherEndAddsNoDaysEvenToASmallLog() {
    List<TimedJob> jobs = new ArrayList<>(List.of(job(0, 1, 60, 1)));
    IntStream.range(0, 24).forEach(i -> jobs.add(job(300L * Arrivals.DAY_S + 7200L * i, 8, 60, 1)));
    jobs.add(job(302L * Arrivals.DAY_S + 600, 1, 60, 1));
    assertThat(Period.of(jobs)).extracting(Period::firstDay, Period::days).containsExactly(300L, 2);
  }

  @Test
  void tuningSeesEveryDayHoweverShortAnEpisodeIsAndSeedsSpreadOverThem() {
    Study brief = new Study(site, period, 0.3, 1, 60);
    assertThat(brief.forTuning().draw(1).days()).isEqualTo(7);
    assertThat(IntStream.range(40, 54).map(seed -> brief.draw(seed).startDay()).distinct())
        .hasSize(7);
  }

  @Test
  void tooManyArrivalsAreRefused() {
    Period tiny = Period.of(List.of(job(0, 1, 1, 1)));
    assertThatThrownBy(() -> tiny.draw(site, 1, 28, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("500,000");
  }

  @Test
  void theOutlookNeverDependsOnALaterJob() {
    Arrivals all = period.draw(site, 0.4, 28, 1);
    int nowS = 2 * Arrivals.DAY_S + 12 * 3600;
    Arrivals past =
        new Arrivals(
            all.jobs().stream().filter(job -> job.arrivalS() <= nowS).toList(),
            all.days(),
            all.firstDay(),
            all.periodDays(),
            all.startDay());
    DemandForecast forecast = DemandForecast.fit(site, all);
    assertThat(new Outlook(site, past, forecast).recent(nowS))
        .isEqualTo(new Outlook(site, all, forecast).recent(nowS));
  }

  @Test
  void theForecastBeatsTheMeanOnOtherDays() {
    DemandForecast forecast = DemandForecast.fit(site, period.draw(site, 0.4, 28, 1));
    Arrivals other = Sites.workingDays(7, 2).draw(site, 0.4, 28, 1);
    Outlook outlook = new Outlook(site, other, forecast);
    double[] coming = DemandForecast.comingRates(site, other);
    double own = 0;
    double ofMean = 0;
    for (int timeS = 0; timeS < other.endS(); timeS += 900) {
      own += Math.pow(outlook.forecast(timeS) - coming[Outlook.tickOf(timeS)], 2);
      ofMean += Math.pow(forecast.meanRate() - coming[Outlook.tickOf(timeS)], 2);
    }
    assertThat(own).isLessThan(0.9 * ofMean);
  }
}
