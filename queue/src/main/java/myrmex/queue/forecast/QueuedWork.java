package myrmex.queue.forecast;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** How long the waiting jobs will run once they start, as one mixture by cores. */
final class QueuedWork {
  /** Like jobs share the run time that was learned when the first of them came. */
  private record Key(String user, long cores, double limitS) {
    Key(JobTimes job) {
      this(job.user(), job.cores(), job.limitS());
    }
  }

  private static final class Alike {
    final double[] coreSeconds = new double[Survival.BINS + 1];
    long jobs;

    Alike(JobTimes job, Survival run) {
      double limitS = Double.isNaN(job.limitS()) ? Double.POSITIVE_INFINITY : job.limitS();
      for (int bin = 0; bin < Survival.BINS; bin++) {
        double from = Math.min(limitS, Survival.startOf(bin));
        double to = Math.min(limitS, Survival.startOf(bin + 1));
        coreSeconds[bin + 1] =
            coreSeconds[bin] + (double) job.cores() * (to - from) * run.at((from + to) / 2);
      }
    }
  }

  private final Map<Key, Alike> waiting = new HashMap<>();

  /** What all would have used by each bin's edge, had they started at 0. */
  private final double[] coreSeconds = new double[Survival.BINS + 1];

  private long cores;

  void add(JobTimes job, Cohorts running) {
    Key key = new Key(job);
    waiting.computeIfAbsent(key, unused -> new Alike(job, running.survivalOf(job)));
    change(key, 1);
  }

  void remove(JobTimes job) {
    change(new Key(job), -1);
  }

  private void change(Key key, int jobs) {
    Alike alike = Objects.requireNonNull(waiting.get(key));
    alike.jobs += jobs;
    cores += jobs * key.cores();
    for (int edge = 0; edge < coreSeconds.length; edge++) {
      coreSeconds[edge] += jobs * alike.coreSeconds[edge];
    }
    if (alike.jobs == 0) {
      waiting.remove(key);
    }
    if (waiting.isEmpty()) {
      // Drops the errors of rounding.
      Arrays.fill(coreSeconds, 0);
    }
  }

  /** Of cores that started evenly between these many seconds ago, the share that still runs. */
  double stillRunning(double leastAgeS, double mostAgeS) {
    double used =
        Survival.interpolate(coreSeconds, mostAgeS) - Survival.interpolate(coreSeconds, leastAgeS);
    return Math.max(0, used / ((double) cores * (mostAgeS - leastAgeS)));
  }
}
