package myrmex.queue.policy;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Runs EASY on the jobs of another policy, to learn how long it would have let one wait. It knows a
 * run time only once the job has really ended, so its clock stops wherever it would have to guess.
 */
final class EasyShadow implements Cluster {
  private static final int RECENT_JOBS = 500;

  /** A job, and what has really become of it. */
  private static final class Twin {
    final Job job;
    final double queuedS;
    final long poolCores;
    double realStartS = Double.NaN;
    double runS = Double.NaN;
    double startS;

    Twin(Job job, double queuedS, long poolCores) {
      this.job = job;
      this.queuedS = queuedS;
      this.poolCores = poolCores;
    }
  }

  private final Easy easy = new Easy();
  private final Int2ObjectMap<Twin> twins = new Int2ObjectOpenHashMap<>();
  private final Deque<Twin> arrivals = new ArrayDeque<>();
  private final NavigableSet<Job> waiting = new ConcurrentSkipListSet<>();
  private final List<Twin> running = new ArrayList<>();
  private final NavigableSet<RunningJob> runningByRequests = new TreeSet<>();
  private double nowS;
  private double cycleS;
  private long cores;
  private long busy;
  private double longestWaitS;
  private double waitedShare;

  void reallyQueued(Job job, Cluster real) {
    Twin twin = new Twin(job, real.nowS(), real.cores());
    twins.put(job.number(), twin);
    arrivals.add(twin);
    cycleS = real.cycleS();
  }

  void reallyStarted(Job job, double startS) {
    twins.get(job.number()).realStartS = startS;
  }

  /** Its cores are of no use to others until the next cycle. */
  void reallyEnded(Job job, double runS) {
    twins.get(job.number()).runS = cycleS > 0 ? Math.ceil(runS / cycleS) * cycleS : runS;
  }

  /** Catches up as far as the past allows. EASY's longest wait is at least the result. */
  double longestWaitS(double realNowS) {
    while (true) {
      double knownUntilS = realNowS;
      double nextS = arrivals.isEmpty() ? Double.POSITIVE_INFINITY : arrivals.element().queuedS;
      for (Twin twin : running) {
        if (Double.isNaN(twin.runS)) {
          double ranS = Double.isNaN(twin.realStartS) ? 0 : realNowS - twin.realStartS;
          knownUntilS = Math.min(knownUntilS, twin.startS + ranS);
        } else {
          nextS = Math.min(nextS, twin.startS + twin.runS);
        }
      }
      if (nextS >= knownUntilS) {
        return waiting.isEmpty()
            ? longestWaitS
            : Math.max(longestWaitS, knownUntilS - twins.get(waiting.first().number()).queuedS);
      }
      stepTo(nextS);
    }
  }

  /** The share of its recent jobs that had to wait. */
  double waitedShare() {
    return waitedShare;
  }

  private void stepTo(double timeS) {
    nowS = timeS;
    for (int place = running.size() - 1; place >= 0; place--) {
      Twin twin = running.get(place);
      if (twin.startS + twin.runS <= nowS) {
        running.remove(place);
        runningByRequests.remove(new RunningJob(twin.job, twin.startS));
        twins.remove(twin.job.number());
        busy -= twin.job.cores();
      }
    }
    while (!arrivals.isEmpty() && arrivals.element().queuedS <= nowS) {
      Twin twin = arrivals.remove();
      cores = waiting.isEmpty() ? twin.poolCores : Math.max(cores, twin.poolCores);
      waiting.add(twin.job);
      easy.queued(twin.job);
    }
    easy.schedule(this);
  }

  @Override
  public double nowS() {
    return nowS;
  }

  @Override
  public double cycleS() {
    return cycleS;
  }

  @Override
  public long cores() {
    return cores;
  }

  @Override
  public long freeCores() {
    return cores - busy;
  }

  @Override
  public NavigableSet<Job> waiting() {
    return waiting;
  }

  @Override
  public Collection<RunningJob> running() {
    return runningByRequests;
  }

  @Override
  public void start(Job job) {
    Twin twin = twins.get(job.number());
    twin.startS = nowS;
    longestWaitS = Math.max(longestWaitS, nowS - twin.queuedS);
    waitedShare += ((nowS > twin.queuedS ? 1 : 0) - waitedShare) / RECENT_JOBS;
    waiting.remove(job);
    running.add(twin);
    runningByRequests.add(new RunningJob(job, nowS));
    busy += job.cores();
  }

  @Override
  public void wakeAt(double timeS) {
    throw new UnsupportedOperationException("EASY acts only when a job arrives or ends");
  }
}
