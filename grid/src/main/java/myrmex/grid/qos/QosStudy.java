package myrmex.grid.qos;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.event.RandomStream;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import myrmex.grid.workload.JobLog;
import myrmex.grid.workload.ScaledJob;

/**
 * The choice of resources by the entropy of their levels, against their mean, their variance and
 * chance.
 *
 * @param recorded tracks of levels, in which each point is one step; without any, the levels are
 *     modelled
 */
public record QosStudy(Scenario scenario, JobLog jobs, List<List<Step>> recorded) implements Study {
  static final Setting REQUESTS = Setting.count("requests", 1, 100_000);
  static final Setting RATE = Setting.number("requests_per_step", 0.01, 100);
  static final Setting DURATION = Setting.number("duration_steps", 0.01, 100);
  static final Setting LEAD = Setting.number("lead_steps", 0, 100);
  public static final List<Setting> SETTINGS =
      Stream.concat(
              SweepPoint.SETTINGS.stream(),
              Stream.of(
                  ServiceLevels.RESOURCES,
                  AdmissionControl.CAPACITY,
                  AdmissionControl.LEAST_SHARE,
                  REQUESTS,
                  RATE,
                  DURATION,
                  LEAD,
                  ServiceLevels.HISTORY,
                  ServiceLevels.GRADES,
                  ServiceLevels.LOWEST_MEAN,
                  ServiceLevels.LARGEST_SWING,
                  ServiceLevels.PERSISTENCE))
          .toList();
  private static final int MOST_OBSERVATIONS = 2_000_000;
  private static final int MOST_AT_ONCE = 100;

  public QosStudy {
    // A track starts again at its end, so the history of a short one would hold its future.
    int fewest = 2 * scenario.count(ServiceLevels.HISTORY);
    List<List<Step>> given = recorded;
    recorded = given.stream().filter(track -> track.size() >= fewest).toList();
    if (recorded.isEmpty() && !given.isEmpty()) {
      throw new BadInputException(
          "no curve of the trace has %d points, which is twice history_steps; lower that, or ingest more of the log."
              .formatted(fewest));
    }
    if (scenario.number(REQUESTS) / scenario.number(RATE) * scenario.number(ServiceLevels.RESOURCES)
        > MOST_OBSERVATIONS) {
      throw new BadInputException(
          "resources times requests, over requests_per_step, is more than 2,000,000, which is the limit.");
    }
    if (SweepPoint.sweep(scenario).stream()
        .anyMatch(
            point ->
                scenario.number(AdmissionControl.CAPACITY) / point.bandwidth() > MOST_AT_ONCE)) {
      throw new BadInputException(
          "capacity_mb_s is more than 100 times a bandwidth_mb_s, which is the limit.");
    }
  }

  @Override
  public List<Measurement> repeat(long seed) {
    List<ScaledJob> sample = jobs.sample(scenario.count(REQUESTS), seed);
    List<Measurement> measurements = new ArrayList<>();
    List<SweepPoint> sweep = SweepPoint.sweep(scenario);
    double last =
        reservations(sample, sweep.get(0), seed).stream()
            .mapToDouble(Reservation::end)
            .max()
            .orElseThrow();
    ServiceLevels levels =
        ServiceLevels.of(
            scenario,
            recorded,
            (int) Math.min(last, 2.0 * MOST_OBSERVATIONS / scenario.count(ServiceLevels.RESOURCES))
                + 1,
            seed);
    for (SweepPoint point : sweep) {
      List<Reservation> reservations = reservations(sample, point, seed);
      double expected = modelAcceptance(point, reservations, levels);
      for (SelectionPolicy selection : SelectionPolicy.values()) {
        Measurement run =
            new AdmissionControl(scenario, point, levels)
                .run(reservations, selection, new RandomStream(seed, "selection", 0));
        measurements.add(point.label(run).with(QosMetric.MODEL_ACCEPTANCE, expected));
      }
    }
    return measurements;
  }

  List<Reservation> reservations(List<ScaledJob> sample, SweepPoint point, long seed) {
    RandomStream random = new RandomStream(seed, "bookings", 0);
    List<Reservation> reservations = new ArrayList<>();
    for (ScaledJob job : sample) {
      double arrival = job.submit() / scenario.number(RATE);
      double start = arrival + random.uniform(0, 2 * scenario.number(LEAD));
      double end = start + job.duration() * scenario.number(DURATION);
      boolean highPriority = random.chance(point.priorityShare());
      reservations.add(new Reservation(arrival, start, end, point.bandwidth(), highPriority));
    }
    return reservations;
  }

  /**
   * Erlang's loss formula, with floor(capacity / bandwidth) servers for each resource that meets
   * the SLA. A reservation that is longer than a lifetime counts as refused.
   */
  private double modelAcceptance(
      SweepPoint point, List<Reservation> reservations, ServiceLevels levels) {
    double meeting =
        reservations.stream()
            .mapToLong(
                reservation ->
                    levels.observedAt(reservation.arrival()).stream()
                        .filter(statistics -> statistics.meets(point.sla()))
                        .count())
            .average()
            .orElseThrow();
    DoubleSummaryStatistics possible =
        reservations.stream()
            .mapToDouble(reservation -> reservation.end() - reservation.start())
            .filter(steps -> steps < point.lifetime())
            .summaryStatistics();
    double share = (double) possible.getCount() / reservations.size();
    return share
        * ErlangLoss.acceptance(
            share * scenario.number(RATE) * possible.getAverage(),
            meeting
                * Math.floor(
                    scenario.number(AdmissionControl.CAPACITY) / point.bandwidth() + 1e-9));
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(SelectionPolicy.ENTROPY.toString(), false, QosMetric.VIOLATIONS, false);
  }

  @Override
  public boolean isTypical(Map<String, String> conditions) {
    return SweepPoint.firstOf(scenario).label(Measurement.of("")).conditions().equals(conditions);
  }
}
