package myrmex.queue.site;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import myrmex.queue.replay.LoggedJob;

/** A sum over the jobs that run, or that wait, as a function of time. */
final class Steps {
  /** Sorted and distinct. Each value holds from its time on. */
  private final double[] timesS;

  private final long[] values;

  <T> Steps(
      List<T> jobs, ToDoubleFunction<T> fromS, ToDoubleFunction<T> toS, ToLongFunction<T> amount) {
    double[] all = new double[2 * jobs.size()];
    int count = 0;
    for (T job : jobs) {
      all[count++] = fromS.applyAsDouble(job);
      all[count++] = toS.applyAsDouble(job);
    }
    Arrays.sort(all);
    count = 0;
    for (double timeS : all) {
      if (count == 0 || timeS > all[count - 1]) {
        all[count++] = timeS;
      }
    }
    timesS = Arrays.copyOf(all, count);
    values = new long[count];
    for (T job : jobs) {
      values[stepAt(fromS.applyAsDouble(job))] += amount.applyAsLong(job);
      values[stepAt(toS.applyAsDouble(job))] -= amount.applyAsLong(job);
    }
    for (int step = 1; step < count; step++) {
      values[step] += values[step - 1];
    }
  }

  static Steps running(List<LoggedJob> jobs, ToLongFunction<LoggedJob> amount) {
    return new Steps(jobs, LoggedJob::startS, LoggedJob::endS, amount);
  }

  /** The number of those that are eligible and have not started. */
  static Steps waiting(List<LoggedJob> jobs) {
    return new Steps(
        jobs, job -> Math.min(job.eligibleS(), job.startS()), LoggedJob::startS, job -> 1);
  }

  /** Takes a value, and for how long it held. */
  interface Visitor {
    void visit(double fromS, double seconds, long value);
  }

  /** -1 before the first. */
  private int stepAt(double timeS) {
    int found = DoubleArrays.binarySearch(timesS, timeS);
    return found >= 0 ? found : -found - 2;
  }

  long at(double timeS) {
    int step = stepAt(timeS);
    return step < 0 ? 0 : values[step];
  }

  /** The first time, from this one on, at which the sum is at most a bound that is not negative. */
  double fallsTo(long bound, double fromS) {
    int step = stepAt(fromS);
    while (step >= 0 && values[step] > bound) {
      step++;
    }
    return step < 0 ? fromS : Math.max(fromS, timesS[step]);
  }

  /** The first time, from this one on, at which the sum is over a bound. There must be one. */
  double risesOver(double bound, double fromS) {
    int step = Math.max(0, stepAt(fromS));
    while (values[step] <= bound) {
      step++;
    }
    return Math.max(fromS, timesS[step]);
  }

  /** Visits the steps between two times, except those before the first job and after the last. */
  void scan(double fromS, double toS, Visitor visitor) {
    for (int step = Math.max(0, stepAt(fromS));
        step + 1 < timesS.length && timesS[step] < toS;
        step++) {
      double beginS = Math.max(fromS, timesS[step]);
      visitor.visit(beginS, Math.min(toS, timesS[step + 1]) - beginS, values[step]);
    }
  }

  /** The least value that is exceeded for at most a share of the time in which it is not 0. */
  long usualPeak(double fromS, double toS, double share) {
    TreeMap<Long, Double> seconds = new TreeMap<>();
    scan(fromS, toS, (beginS, heldS, value) -> seconds.merge(value, heldS, Double::sum));
    seconds.remove(0L);
    double leftS = share * seconds.values().stream().mapToDouble(heldS -> heldS).sum();
    for (Map.Entry<Long, Double> level : seconds.descendingMap().entrySet()) {
      leftS -= level.getValue();
      if (leftS < 0) {
        return level.getKey();
      }
    }
    return 0;
  }
}
