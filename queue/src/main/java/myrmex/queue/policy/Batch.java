package myrmex.queue.policy;

import java.util.NavigableSet;
import java.util.TreeSet;
import myrmex.colony.order.Claim;

/** A user's waiting jobs with equal requests. They share a forecast, and start oldest first. */
final class Batch {
  /** Besides its slowdown, a job's wait costs as much as that of a run of this length. */
  private static final double WAIT_SCALE_S = 1000;

  final NavigableSet<Job> jobs = new TreeSet<>();

  private final RunTimes times;
  private final RunTimes.History history;
  private RunForecast forecast = new RunForecast(0, 0);
  private int forecastAt = -1;
  private double seconds;
  private double weight;

  Batch(String user, RunTimes times) {
    this.times = times;
    this.history = times.ofUser(user);
  }

  /** As of the last claim. */
  RunForecast forecast() {
    return forecast;
  }

  Claim claimOf(Job job, Patience patience) {
    if (forecastAt != history.count()) {
      forecastAt = history.count();
      forecast = times.forecast(jobs.first());
      seconds = forecast.typicalS();
      weight = forecast.slowdownPerSecond() + 1 / WAIT_SCALE_S;
    }
    return new Claim(
        job.number(), job.cores(), seconds, weight, patience.waitedS(job), patience.measureS());
  }
}
