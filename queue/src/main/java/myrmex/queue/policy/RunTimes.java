package myrmex.queue.policy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Forecasts a job's run time from the jobs that have ended, each weighed by how alike it is. */
final class RunTimes {
  private static final int KEPT = 32;

  /** The weights of a user's run that asked for another time, or for other cores. */
  private static final double OTHER_REQUEST = 0.05;

  private static final double OTHER_CORES = 0.3;

  /** A run loses this share of its weight with each later one, and more with each alike one. */
  private static final double FADING = 0.1;

  private static final double FADING_BY_ALIKE = 0.4;

  /** The weight of everyone's runs with about the same request, together. */
  private static final double EVERYONE = 0.03;

  private static final double WHOLE_REQUEST = 0.01;

  private record Past(Job job, double runS) {}

  /** The last runs of a user, or of a class of requests. */
  static final class History {
    private final Deque<Past> runs = new ArrayDeque<>();
    private int count;

    /** How many have ever ended. */
    int count() {
      return count;
    }

    private void add(Past past) {
      runs.addFirst(past);
      if (++count > KEPT) {
        runs.removeLast();
      }
    }
  }

  private final Map<String, History> byUser = new HashMap<>();
  private final Map<Integer, History> byRequest = new HashMap<>();

  History ofUser(String user) {
    return byUser.computeIfAbsent(user, unused -> new History());
  }

  private History ofRequest(Job job) {
    return byRequest.computeIfAbsent(Math.getExponent(job.requestS()), unused -> new History());
  }

  void ended(Job job, double runS) {
    Past past = new Past(job, Math.max(1, runS));
    ofUser(job.user()).add(past);
    ofRequest(job).add(past);
  }

  RunForecast forecast(Job job) {
    Deque<Past> own = ofUser(job.user()).runs;
    Deque<Past> others = ofRequest(job).runs;
    RunForecast forecast = new RunForecast(own.size() + others.size() + 1, job.requestS());
    double recency = 1;
    for (Past past : own) {
      double likeness =
          (past.job().requestS() == job.requestS() ? 1 : OTHER_REQUEST)
              * (past.job().cores() == job.cores() ? 1 : OTHER_CORES);
      double hoursApart = Math.abs(job.arrivalS() - past.job().arrivalS()) / 3600;
      forecast.add(past.runS(), recency * likeness / Math.sqrt(Math.sqrt(1 + hoursApart)));
      recency *= (1 - FADING) * (1 - FADING_BY_ALIKE * likeness);
    }
    others.forEach(past -> forecast.add(past.runS(), EVERYONE / others.size()));
    forecast.add(job.requestS(), WHOLE_REQUEST);
    return forecast;
  }
}
