package myrmex.queue.forecast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** The jobs that run, or that wait. Like jobs that began together, as an array's do, are one. */
final class Cohorts {
  private static final double TOGETHER_S = 60;

  /** No more are looked at for a slot, however many there are. */
  private static final int MOST_VISITED = 256;

  /** Jobs of one user, size and limit. */
  static final class Cohort {
    final double sinceS;
    final double limitS;

    /** Of their run or wait, as it was learned when that began. */
    final Survival survival;

    private long cores;

    private Cohort(double sinceS, double limitS, Survival survival) {
      this.sinceS = sinceS;
      this.limitS = limitS;
      this.survival = survival;
    }
  }

  private record Key(String user, long cores, double limitS, double minute) {
    Key(JobTimes job, double sinceS) {
      this(job.user(), job.cores(), job.limitS(), Math.floor(sinceS / TOGETHER_S));
    }
  }

  private final Durations durations = new Durations();
  private final Map<Key, Cohort> byKey = new HashMap<>();
  private final List<Cohort> oldestFirst = new ArrayList<>();
  private long cores;

  long cores() {
    return cores;
  }

  /** How long such a job would stay, from those that have left. */
  Survival survivalOf(JobTimes job) {
    return durations.of(job);
  }

  void add(JobTimes job, double sinceS) {
    Cohort cohort =
        byKey.computeIfAbsent(
            new Key(job, sinceS), unused -> new Cohort(sinceS, job.limitS(), survivalOf(job)));
    if (cohort.cores == 0) {
      oldestFirst.add(cohort);
    }
    cohort.cores += job.cores();
    cores += job.cores();
  }

  /** Learns that the job stayed for so many seconds. */
  void remove(JobTimes job, double sinceS, double seconds) {
    byKey.computeIfPresent(
        new Key(job, sinceS),
        (key, cohort) -> {
          cohort.cores -= job.cores();
          return cohort.cores == 0 ? null : cohort;
        });
    cores -= job.cores();
    durations.add(job, seconds);
  }

  /**
   * Gives each with its cores. Of very many, it gives a systematic sample by cores, in which one
   * also stands for the small ones just before it.
   */
  void visit(ObjLongConsumer<Cohort> visitor) {
    if (oldestFirst.size() > byKey.size()) {
      oldestFirst.removeIf(cohort -> cohort.cores == 0);
    }
    long least = oldestFirst.size() > MOST_VISITED ? cores / MOST_VISITED : 0;
    long gathered = 0;
    long left = cores;
    for (Cohort cohort : oldestFirst) {
      gathered += cohort.cores;
      if (gathered > least || gathered == left) {
        visitor.accept(cohort, gathered);
        left -= gathered;
        gathered = 0;
      }
    }
  }
}
