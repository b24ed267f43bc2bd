package myrmex.grid.qos;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.grid.demand.Job;
import myrmex.grid.demand.JobLog;
import myrmex.grid.resources.Step;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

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
              Terms.SETTINGS.stream(),
              Stream.of(
                  Levels.RESOURCES,
                  Admission.CAPACITY,
                  Admission.LEAST_SHARE,
                  REQUESTS,
                  RATE,
                  DURATION,
                  LEAD,
                  Levels.HISTORY,
                  Levels.GRADES,
                  Levels.LOWEST_MEAN,
                  Levels.LARGEST_SWING,
                  Levels.PERSISTENCE))
          .toList();
  private static final int MOST_OBSERVATIONS = 2_000_000;
  private static final int MOST_AT_ONCE = 100;

  public QosStudy {
    // A track starts again at its end, so the history of a short one would hold its future.
    int fewest = 2 * scenario.count(Levels.HISTORY);
    List<List<Step>> given = recorded;
    recorded = given.stream().filter(track -> track.size() >= fewest).toList();
    if (recorded.isEmpty() && !given.isEmpty()) {
      throw new BadInputException(
          "no curve of the trace has %d points, which is twice history_steps; lower that, or ingest more of the log."
              .formatted(fewest));
    }
    if (scenario.number(REQUESTS) / scenario.number(RATE) * scenario.number(Levels.RESOURCES)
        > MOST_OBSERVATIONS) {
      throw new BadInputException(
          "resources times requests, over requests_per_step, is more than 2,000,000, which is the limit.");
    }
    if (Terms.sweep(scenario).stream()
        .anyMatch(
            terms -> scenario.number(Admission.CAPACITY) / terms.bandwidth() > MOST_AT_ONCE)) {
      throw new BadInputException(
          "capacity_mb_s is more than 100 times a bandwidth_mb_s, which is the limit.");
    }
  }

  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Job> stretch = jobs.stretch(scenario.count(REQUESTS), seed);
    List<Measurement> measurements = new ArrayList<>();
    List<Terms> sweep = Terms.sweep(scenario);
    double last =
        bookings(stretch, sweep.get(0), seed).stream()
            .mapToDouble(Booking::end)
            .max()
            .orElseThrow();
    Levels levels =
        Levels.of(
            scenario,
            recorded,
            (int) Math.min(last, 2.0 * MOST_OBSERVATIONS / scenario.count(Levels.RESOURCES)) + 1,
            seed);
    for (Terms terms : sweep) {
      List<Booking> bookings = bookings(stretch, terms, seed);
      double expected = modelAcceptance(terms, bookings, levels);
      for (Selection selection : Selection.values()) {
        progress.run();
        measurements.add(
            terms
                .label(
                    new Admission(scenario, terms, levels)
                        .run(bookings, selection, new Draws(seed, "selection", 0)))
                .with("model_acceptance", expected));
      }
    }
    return measurements;
  }

  List<Booking> bookings(List<Job> stretch, Terms terms, long seed) {
    Draws draws = new Draws(seed, "bookings", 0);
    return stretch.stream()
        .map(
            job -> {
              double arrival = job.submit() / scenario.number(RATE);
              double start = arrival + draws.uniform(0, 2 * scenario.number(LEAD));
              return new Booking(
                  arrival,
                  start,
                  start + job.duration() * scenario.number(DURATION),
                  terms.bandwidth(),
                  draws.chance(terms.priorityShare()));
            })
        .toList();
  }

  /**
   * Each resource that meets the SLA is as many servers as full bookings fit. One that outlasts a
   * lifetime is lost.
   */
  private double modelAcceptance(Terms terms, List<Booking> bookings, Levels levels) {
    double meeting =
        bookings.stream()
            .mapToLong(
                booking ->
                    levels.observedAt(booking.arrival()).stream()
                        .filter(quality -> quality.meets(terms.sla()))
                        .count())
            .average()
            .orElseThrow();
    DoubleSummaryStatistics possible =
        bookings.stream()
            .mapToDouble(booking -> booking.end() - booking.start())
            .filter(steps -> steps < terms.lifetime())
            .summaryStatistics();
    double share = (double) possible.getCount() / bookings.size();
    return share
        * LossModel.acceptance(
            share * scenario.number(RATE) * possible.getAverage(),
            meeting * Math.floor(scenario.number(Admission.CAPACITY) / terms.bandwidth() + 1e-9));
  }

  @Override
  public Question question() {
    return new Question(Selection.ENTROPY.toString(), false, "violations", false);
  }

  @Override
  public boolean isTypical(Map<String, String> conditions) {
    return Terms.firstOf(scenario).label(Measurement.of("")).conditions().equals(conditions);
  }
}
