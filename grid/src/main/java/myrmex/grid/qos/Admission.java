package myrmex.grid.qos;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.grid.sim.Draws;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import org.apache.commons.math3.stat.StatUtils;

/** One selection on one stream of bookings. */
final class Admission {
  static final Setting CAPACITY = Setting.number("capacity_mb_s", 0.001, 1e6);
  static final Setting LEAST_SHARE = Setting.number("least_share", 0.1, 1);

  private record Accepted(Booking booking, int resource) {}

  final List<Diary> diaries = new ArrayList<>();
  private final Scenario scenario;
  private final Terms terms;
  private final Levels levels;
  private final List<Accepted> accepted = new ArrayList<>();

  /** The resources' ages are spread evenly over a lifetime. */
  Admission(Scenario scenario, Terms terms, Levels levels) {
    this.scenario = scenario;
    this.terms = terms;
    this.levels = levels;
    while (diaries.size() < levels.resources()) {
      diaries.add(
          new Diary(
              scenario.number(CAPACITY),
              terms.lifetime(),
              terms.lifetime() * diaries.size() / levels.resources()));
    }
  }

  Measurement run(List<Booking> bookings, Selection selection, Draws draws) {
    Simulation clock = new Simulation();
    for (Booking booking : bookings) {
      clock.at(
          booking.arrival(),
          () ->
              admit(
                  booking,
                  selection.candidates(levels.observedAt(clock.now()), terms.sla(), draws)));
    }
    clock.runUntil(() -> false);
    return measure(selection.toString(), bookings);
  }

  /** Service levels are adjusted only if no candidate has room. */
  private void admit(Booking booking, int[] candidates) {
    for (boolean adjusting : new boolean[] {false, true}) {
      for (int resource : candidates) {
        Diary diary = diaries.get(resource);
        if (adjusting
            ? diary.reserveAdjusted(booking, scenario.number(LEAST_SHARE))
            : diary.reserve(booking)) {
          accepted.add(new Accepted(booking, resource));
          return;
        }
      }
    }
  }

  /** Utilisation is that of all resources, from the first booking's start to the last one's. */
  private Measurement measure(String policy, List<Booking> bookings) {
    double[] below =
        accepted.stream()
            .mapToDouble(
                one ->
                    levels.timeBelow(
                        terms.sla(), one.resource, one.booking.start(), one.booking.end()))
            .toArray();
    double booked =
        accepted.stream().mapToDouble(one -> one.booking.end() - one.booking.start()).sum();
    DoubleSummaryStatistics starts =
        bookings.stream().mapToDouble(Booking::start).summaryStatistics();
    return Measurement.of(policy)
        .with(
            "violations",
            (double) Arrays.stream(below).filter(time -> time > 0).count() / accepted.size())
        .with("violated_time", StatUtils.sum(below) / booked)
        .with("acceptance", (double) accepted.size() / bookings.size())
        .with(
            "utilisation",
            grantedUntil(starts.getMax())
                / (starts.getMax() - starts.getMin())
                / diaries.size()
                / scenario.number(CAPACITY))
        .with("granted_share", grantedUntil(Double.POSITIVE_INFINITY) / booked / terms.bandwidth())
        .with(
            "high_priority_acceptance",
            (double) accepted.stream().filter(one -> one.booking.highPriority()).count()
                / bookings.stream().filter(Booking::highPriority).count());
  }

  private double grantedUntil(double time) {
    return diaries.stream()
        .flatMap(diary -> diary.grants().stream())
        .mapToDouble(
            grant -> grant.bandwidth() * Math.max(0, Math.min(time, grant.to()) - grant.from()))
        .sum();
  }
}
