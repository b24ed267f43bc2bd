package myrmex.grid.qos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import myrmex.grid.workload.JobLog;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class QosTest {
  private static Scenario scenario(String... rows) {
    return Scenarios.of("qos", QosStudy.SETTINGS, rows);
  }

  private static LevelStatistics statistics(double... levels) {
    return new LevelStatistics(levels, 10);
  }

  @Test
  void entropyCountsGradesAndThoseThatMeetTheSlaAsOne() {
    LevelStatistics statistics = statistics(0.15, 0.55, 0.75, 0.95);

    assertThat(statistics.entropy()).isCloseTo(2, within(1e-12));
    assertThat(statistics.entropyUpTo(0.7)).isCloseTo(1.5, within(1e-12));
    assertThat(statistics.entropyUpTo(0.1)).isCloseTo(0, within(1e-12));
  }

  @Test
  void aSteadilyBadResourceNeverWinsAndAStableOneBeatsABetterMean() {
    List<LevelStatistics> observed =
        List.of(
            statistics(0.1, 0.1, 0.1, 0.1),
            statistics(1, 1, 1, 0.4),
            statistics(0.7, 0.8, 0.7, 0.8),
            statistics(0.59, 0.59, 0.59, 0.59, 0.59, 1));
    RandomStream random = new RandomStream(1, "test", 0);

    assertThat(SelectionPolicy.ENTROPY.candidates(observed, 0.6, random)).containsExactly(2, 1);
    assertThat(SelectionPolicy.BEST_MEAN.candidates(observed, 0.6, random)).containsExactly(1, 2);
    assertThat(SelectionPolicy.values())
        .allSatisfy(
            selection ->
                assertThat(selection.candidates(observed, 0.6, random))
                    .containsExactlyInAnyOrder(1, 2));
  }

  @Test
  void onlyThePastIsObserved() {
    ServiceLevels levels = new ServiceLevels(List.<double[]>of(new double[] {1, 1, 0, 0.5}), 2, 10);

    assertThat(levels.observedAt(0.9).get(0).mean()).isEqualTo(1);
    assertThat(levels.observedAt(1).get(0).mean()).isEqualTo(0.5);
    assertThat(levels.timeBelow(0.4, 0, 0.25, 1.5)).isEqualTo(0.75);
  }

  @Test
  void highPriorityLowersLowPriorityAndNoBookingOutlivesItsResource() {
    ReservationTable table = new ReservationTable(10, 100, 0);
    Reservation low = new Reservation(0, 0, 20, 8, false);
    Reservation high = new Reservation(1, 5, 10, 6, true);

    assertThat(table.reserve(low)).isTrue();
    assertThat(table.reserve(high)).isFalse();
    assertThat(table.reserveAdjusted(new Reservation(1, 5, 10, 6, false), 0.5)).isFalse();
    assertThat(table.reserveAdjusted(high, 0.5)).isTrue();
    assertThat(table.reserve(new Reservation(2, 95, 105, 1, true))).isFalse();
    assertThat(table.allocations())
        .containsExactlyInAnyOrder(
            new Allocation(low, 0, 5, 8),
            new Allocation(low, 5, 20, 4),
            new Allocation(high, 5, 10, 6));
  }

  @Property(seed = "1", tries = 150)
  void reservationsNeverExceedCapacityAndEachIsWhole(
      @ForAll long seed, @ForAll SelectionPolicy selection) {
    RandomStream random = new RandomStream(seed, "test", 0);
    Scenario scenario =
        scenario(
            "resources,3",
            "lowest_mean,0.7",
            "lead_steps," + random.nextInt(9),
            "requests_per_step,4");
    SweepPoint point =
        new SweepPoint(random.uniform(0, 1), random.uniform(5, 120), random.uniform(5, 60), 0.5);
    AdmissionControl admission =
        new AdmissionControl(scenario, point, ServiceLevels.of(scenario, List.of(), 100, seed));

    admission.run(
        new QosStudy(scenario, JobLog.SYNTHETIC, List.of())
            .reservations(JobLog.SYNTHETIC.sample(150, seed), point, seed),
        selection,
        random);

    for (ReservationTable table : admission.tables) {
      NavigableMap<Double, Double> changes = new TreeMap<>();
      for (Allocation allocation : table.allocations()) {
        changes.merge(allocation.from(), allocation.bandwidth(), Double::sum);
        changes.merge(allocation.to(), -allocation.bandwidth(), Double::sum);
        assertThat(allocation.bandwidth()).isBetween(point.bandwidth() / 2, point.bandwidth());
      }
      double held = 0;
      for (double change : changes.values()) {
        held += change;
        assertThat(held).isLessThan(100 + 1e-6);
      }
      table.allocations().stream()
          .collect(
              Collectors.groupingBy(
                  Allocation::reservation,
                  Collectors.summingDouble(allocation -> allocation.to() - allocation.from())))
          .forEach(
              (reservation, time) ->
                  assertThat(time)
                      .isCloseTo(reservation.end() - reservation.start(), within(1e-9)));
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

    List<Measurement> runs = new QosStudy(scenario, JobLog.SYNTHETIC, List.of()).repeat(1);

    assertThat(ErlangLoss.acceptance(10, 10)).isCloseTo(1 - 0.21458, within(1e-5));
    assertThat(Scenarios.mean(runs, "random", QosMetric.ACCEPTANCE))
        .isCloseTo(Scenarios.mean(runs, "random", QosMetric.MODEL_ACCEPTANCE), within(0.015));
  }

  @Test
  void oneParameterIsSweptAtATime() {
    assertThat(
            SweepPoint.sweep(
                scenario(
                    "priority_share,0 1", "bandwidth_mb_s,2 3", "lifetime_steps,4 5", "sla,0.5")))
        .containsExactly(
            new SweepPoint(0, 2, 4, 0.5),
            new SweepPoint(0, 3, 4, 0.5),
            new SweepPoint(1, 3, 4, 0.5),
            new SweepPoint(0, 2, 5, 0.5));
  }
}
