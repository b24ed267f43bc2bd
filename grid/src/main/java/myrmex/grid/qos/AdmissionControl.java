package myrmex.grid.qos;

import static myrmex.grid.qos.QosMetric.ACCEPTANCE;
import static myrmex.grid.qos.QosMetric.GRANTED_SHARE;
import static myrmex.grid.qos.QosMetric.HIGH_PRIORITY_ACCEPTANCE;
import static myrmex.grid.qos.QosMetric.UTILISATION;
import static myrmex.grid.qos.QosMetric.VIOLATED_TIME;
import static myrmex.grid.qos.QosMetric.VIOLATIONS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import org.apache.commons.math3.stat.StatUtils;

/** Simulates one selection policy on one stream of reservations. */
final class AdmissionControl {
  static final Setting CAPACITY = Setting.number("capacity_mb_s", 0.001, 1e6);
  static final Setting LEAST_SHARE = Setting.number("least_share", 0.1, 1);

  private record Accepted(Reservation reservation, int resource) {}

  final List<ReservationTable> tables = new ArrayList<>();
  private final Scenario scenario;
  private final SweepPoint point;
  private final ServiceLevels levels;
  private final List<Accepted> accepted = new ArrayList<>();

  /** The resources' ages are spread evenly over a lifetime. */
  AdmissionControl(Scenario scenario, SweepPoint point, ServiceLevels levels) {
    this.scenario = scenario;
    this.point = point;
    this.levels = levels;
    while (tables.size() < levels.resources()) {
      tables.add(
          new ReservationTable(
              scenario.number(CAPACITY),
              point.lifetime(),
              point.lifetime() * tables.size() / levels.resources()));
    }
  }

  Measurement run(List<Reservation> reservations, SelectionPolicy selection, RandomStream random) {
    Simulation clock = new Simulation();
    for (Reservation reservation : reservations) {
      clock.at(
          reservation.arrival(),
          () ->
              admit(
                  reservation,
                  selection.candidates(levels.observedAt(clock.now()), point.sla(), random)));
    }
    clock.runUntil(() -> false);
    return measure(selection.toString(), reservations);
  }

  /** Service levels are adjusted only if no candidate has room. */
  private void admit(Reservation reservation, int[] candidates) {
    for (boolean adjusting : new boolean[] {false, true}) {
      for (int resource : candidates) {
        ReservationTable table = tables.get(resource);
        if (adjusting
            ? table.reserveAdjusted(reservation, scenario.number(LEAST_SHARE))
            : table.reserve(reservation)) {
          accepted.add(new Accepted(reservation, resource));
          return;
        }
      }
    }
  }

  /** Utilisation is that of all resources, from the first reservation's start to the last one's. */
  private Measurement measure(String policy, List<Reservation> reservations) {
    double[] below =
        accepted.stream()
            .mapToDouble(
                one ->
                    levels.timeBelow(
                        point.sla(), one.resource, one.reservation.start(), one.reservation.end()))
            .toArray();
    double booked =
        accepted.stream().mapToDouble(one -> one.reservation.end() - one.reservation.start()).sum();
    DoubleSummaryStatistics starts =
        reservations.stream().mapToDouble(Reservation::start).summaryStatistics();
    return Measurement.of(policy)
        .with(
            VIOLATIONS,
            (double) Arrays.stream(below).filter(time -> time > 0).count() / accepted.size())
        .with(VIOLATED_TIME, StatUtils.sum(below) / booked)
        .with(ACCEPTANCE, (double) accepted.size() / reservations.size())
        .with(
            UTILISATION,
            grantedUntil(starts.getMax())
                / (starts.getMax() - starts.getMin())
                / tables.size()
                / scenario.number(CAPACITY))
        .with(GRANTED_SHARE, grantedUntil(Double.POSITIVE_INFINITY) / booked / point.bandwidth())
        .with(
            HIGH_PRIORITY_ACCEPTANCE,
            (double) accepted.stream().filter(one -> one.reservation.highPriority()).count()
                / reservations.stream().filter(Reservation::highPriority).count());
  }

  private double grantedUntil(double time) {
    return tables.stream()
        .flatMap(table -> table.allocations().stream())
        .mapToDouble(
            allocation ->
                allocation.bandwidth()
                    * Math.max(0, Math.min(time, allocation.to()) - allocation.from()))
        .sum();
  }
}
