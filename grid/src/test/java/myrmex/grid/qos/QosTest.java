package myrmex.grid.qos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.grid.demand.JobLog;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class QosTest {
  private static Scenario scenario(String... rows) {
    return Scenarios.of("qos", QosStudy.SETTINGS, rows);
  }

  private static Quality quality(double... levels) {
    return new Quality(levels, 10);
  }

  @Test
  void entropyCountsGradesAndThoseThatMeetTheSlaAsOne() {
    Quality quality = quality(0.15, 0.55, 0.75, 0.95);

    assertThat(quality.entropy()).isCloseTo(2, within(1e-12));
    assertThat(quality.entropyUpTo(0.7)).isCloseTo(1.5, within(1e-12));
    assertThat(quality.entropyUpTo(0.1)).isCloseTo(0, within(1e-12));
  }

  @Test
  void aSteadilyBadResourceNeverWinsAndAStableOneBeatsABetterMean() {
    List<Quality> observed =
        List.of(
            quality(0.1, 0.1, 0.1, 0.1),
            quality(1, 1, 1, 0.4),
            quality(0.7, 0.8, 0.7, 0.8),
            quality(0.59, 0.59, 0.59, 0.59, 0.59, 1));
    Draws draws = new Draws(1, "test", 0);

    assertThat(Selection.ENTROPY.candidates(observed, 0.6, draws)).containsExactly(2, 1);
    assertThat(Selection.BEST_MEAN.candidates(observed, 0.6, draws)).containsExactly(1, 2);
    assertThat(Selection.values())
        .allSatisfy(
            selection ->
                assertThat(selection.candidates(observed, 0.6, draws))
                    .containsExactlyInAnyOrder(1, 2));
  }

  @Test
  void onlyThePastIsObserved() {
    Levels levels = new Levels(List.<double[]>of(new double[] {1, 1, 0, 0.5}), 2, 10);

    assertThat(levels.observedAt(0.9).get(0).mean()).isEqualTo(1);
    assertThat(levels.observedAt(1).get(0).mean()).isEqualTo(0.5);
    assertThat(levels.timeBelow(0.4, 0, 0.25, 1.5)).isEqualTo(0.75);
  }

  @Test
  void highPriorityLowersLowPriorityAndNoBookingOutlivesItsResource() {
    Diary diary = new Diary(10, 100, 0);
    Booking low = new Booking(0, 0, 20, 8, false);
    Booking high = new Booking(1, 5, 10, 6, true);

    assertThat(diary.reserve(low)).isTrue();
    assertThat(diary.reserve(high)).isFalse();
    assertThat(diary.reserveAdjusted(new Booking(1, 5, 10, 6, false), 0.5)).isFalse();
    assertThat(diary.reserveAdjusted(high, 0.5)).isTrue();
    assertThat(diary.reserve(new Booking(2, 95, 105, 1, true))).isFalse();
    assertThat(diary.grants())
        .containsExactlyInAnyOrder(
            new Grant(low, 0, 5, 8), new Grant(low, 5, 20, 4), new Grant(high, 5, 10, 6));
  }

  @Property(seed = "1", tries = 150)
  void reservationsNeverExceedCapacityAndEachIsWhole(
      @ForAll long seed, @ForAll Selection selection) {
    Draws draws = new Draws(seed, "test", 0);
    Scenario scenario =
        scenario(
            "resources,3",
            "lowest_mean,0.7",
            "lead_steps," + draws.below(9),
            "requests_per_step,4");
    Terms terms = new Terms(draws.uniform(0, 1), draws.uniform(5, 120), draws.uniform(5, 60), 0.5);
    Admission admission = new Admission(scenario, terms, Levels.of(scenario, List.of(), 100, seed));

    admission.run(
        new QosStudy(scenario, JobLog.SYNTHETIC, List.of())
            .bookings(JobLog.SYNTHETIC.stretch(150, seed), terms, seed),
        selection,
        draws);

    for (Diary diary : admission.diaries) {
      NavigableMap<Double, Double> changes = new TreeMap<>();
      for (Grant grant : diary.grants()) {
        changes.merge(grant.from(), grant.bandwidth(), Double::sum);
        changes.merge(grant.to(), -grant.bandwidth(), Double::sum);
        assertThat(grant.bandwidth()).isBetween(terms.bandwidth() / 2, terms.bandwidth());
      }
      double held = 0;
      for (double change : changes.values()) {
        held += change;
        assertThat(held).isLessThan(100 + 1e-6);
      }
      diary.grants().stream()
          .collect(
              Collectors.groupingBy(
                  Grant::booking, Collectors.summingDouble(grant -> grant.to() - grant.from())))
          .forEach(
              (booking, time) ->
                  assertThat(time).isCloseTo(booking.end() - booking.start(), within(1e-9)));
    }
  }

  @Test
  void whereItsAssumptionsHoldTheLossModelMatchesTheSimulation() {
    Scenario scenario =
        scenario(
            "resources,2",
            "requests,20000",
            "requests_per_step,2",
            "lead_steps,0",
            "least_share,1",
            "priority_share,0",
            "bandwidth_mb_s,20",
            "lifetime_steps,1000000",
            "sla,0",
            "history_steps,2");

    List<Measurement> runs =
        new QosStudy(scenario, JobLog.SYNTHETIC, List.of()).repeat(1, () -> {});

    assertThat(LossModel.acceptance(10, 10)).isCloseTo(1 - 0.21458, within(1e-5));
    assertThat(Scenarios.mean(runs, "random", "acceptance"))
        .isCloseTo(Scenarios.mean(runs, "random", "model_acceptance"), within(0.015));
  }

  @Test
  void oneParameterIsSweptAtATime() {
    assertThat(
            Terms.sweep(
                scenario(
                    "priority_share,0 1", "bandwidth_mb_s,2 3", "lifetime_steps,4 5", "sla,0.5")))
        .containsExactly(
            new Terms(0, 2, 4, 0.5),
            new Terms(0, 3, 4, 0.5),
            new Terms(1, 3, 4, 0.5),
            new Terms(0, 2, 5, 0.5));
  }
}
