package myrmex.queue.forecast;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Learns how long runs, or waits, last from those that have ended. Recent ones count most. */
final class Durations {
  /** The weights of like requests and of all jobs, where each job of the user's own counts 1. */
  private static final double ALIKE = 1;

  private static final double ALL = 0.1;

  /** Spread over all bins, so that no age is impossible. */
  private static final double PRIOR = 0.01;

  /** About so many of the last jobs are remembered. */
  private static final int OWN_MEMORY = 5;

  private static final int SHARED_MEMORY = 200;

  /** Requests are alike if their limits, and their cores, are within a factor of two. */
  private record Request(int limitClass, int sizeClass) {
    Request(JobTimes job) {
      this(Math.getExponent(job.limitS()), Math.getExponent((double) job.cores()));
    }
  }

  private record OwnRequest(String user, Request request) {}

  private static final class Recent {
    final float[] weights = new float[Survival.BINS + 1];
    double total;

    void add(int bin, int memory) {
      float kept = 1 - 1f / memory;
      for (int i = 0; i < weights.length; i++) {
        // Arithmetic on subnormal numbers is slow.
        weights[i] = weights[i] < 1e-20f ? 0 : weights[i] * kept;
      }
      weights[bin]++;
      total = total * kept + 1;
    }
  }

  private final Map<OwnRequest, Recent> byUser = new HashMap<>();
  private final Map<Request, Recent> byRequest = new HashMap<>();
  private final Recent all = new Recent();

  /** The seconds may be infinite. */
  void add(JobTimes job, double seconds) {
    int bin = (int) Survival.placeOf(seconds);
    own(job).add(bin, OWN_MEMORY);
    alike(job).add(bin, SHARED_MEMORY);
    all.add(bin, SHARED_MEMORY);
  }

  Survival of(JobTimes job) {
    Recent own = own(job);
    Recent alike = alike(job);
    double perAlike = ALIKE / Math.max(1, alike.total);
    double perAny = ALL / Math.max(1, all.total);
    double[] weights = new double[Survival.BINS + 1];
    Arrays.fill(weights, PRIOR / weights.length);
    for (int bin = 0; bin < weights.length; bin++) {
      weights[bin] += own.weights[bin] + perAlike * alike.weights[bin] + perAny * all.weights[bin];
    }
    return new Survival(weights);
  }

  private Recent own(JobTimes job) {
    return byUser.computeIfAbsent(
        new OwnRequest(job.user(), new Request(job)), unused -> new Recent());
  }

  private Recent alike(JobTimes job) {
    return byRequest.computeIfAbsent(new Request(job), unused -> new Recent());
  }
}
