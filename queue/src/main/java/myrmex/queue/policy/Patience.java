package myrmex.queue.policy;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import myrmex.colony.order.FreeCores;

/**
 * Keeps jobs from starving. Its measure is the longest wait that EASY would have caused so far, so
 * it fits a site whose waits are minutes as well as one whose waits are weeks.
 */
final class Patience {
  private static final double LEAST_S = 60;

  /** After this share of the measure, the job that has waited longest is promised its cores. */
  private static final double PROMISED = 0.8;

  /** They are promised for when it will have waited this many times the measure. */
  private static final double DUE = 1.2;

  /** From then on, no forecast is trusted to keep the promise. */
  private static final double STRICT = 1.3;

  private final EasyShadow shadow = new EasyShadow();

  /** When each job was first queued. A limit may have held it before. */
  private final Int2DoubleMap queuedS = new Int2DoubleOpenHashMap();

  private final NavigableSet<Job> line =
      new TreeSet<>(
          Comparator.comparingDouble((Job job) -> queuedS.get(job.number()))
              .thenComparingInt(Job::number));
  private double nowS;
  private double measureS = LEAST_S;

  /** False if the job has been queued before. */
  boolean queued(Job job, Cluster cluster) {
    boolean first = !queuedS.containsKey(job.number());
    if (first) {
      queuedS.put(job.number(), cluster.nowS());
      shadow.reallyQueued(job, cluster);
    }
    line.add(job);
    return first;
  }

  void withdrawn(Job job) {
    line.remove(job);
  }

  void started(Job job) {
    line.remove(job);
    queuedS.remove(job.number());
    shadow.reallyStarted(job, nowS);
  }

  void ended(Job job, double runS) {
    shadow.reallyEnded(job, runS);
  }

  void advanceTo(double timeS) {
    nowS = timeS;
    measureS = Math.max(measureS, shadow.longestWaitS(nowS));
  }

  double measureS() {
    return measureS;
  }

  double waitedS(Job job) {
    return nowS - queuedS.get(job.number());
  }

  Job longestWaiting() {
    return line.first();
  }

  boolean isDue(Job job) {
    return waitedS(job) >= DUE * measureS;
  }

  /** 0 where EASY would let no job wait, and 1 where it would let every other one. */
  double crowding() {
    return 2 * shadow.waitedShare();
  }

  /** What the others have to leave for the job that has waited longest. */
  Promise promise(Cluster cluster, FreeCores byForecasts) {
    Job job = longestWaiting();
    double waitedS = waitedS(job);
    return waitedS < PROMISED * measureS
        ? Promise.none(cluster)
        : Promise.to(
            job, DUE * measureS - waitedS, cluster, byForecasts, waitedS >= STRICT * measureS);
  }
}
