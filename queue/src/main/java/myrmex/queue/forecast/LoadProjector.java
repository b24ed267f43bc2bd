package myrmex.queue.forecast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Projects a cluster's load from the jobs that it has at the end of each slot. It plays the log's
 * events in order of time, so a slot's figures depend on nothing that happened after it.
 */
public final class LoadProjector {
  /** Cores at a later time. No figure has the jobs that are yet to be submitted. */
  public enum Figure {
    /** Those that the running jobs hold, if each runs to its limit. */
    HELD_TO_LIMITS,
    /** Those that they are expected to hold, given their ages. */
    HELD,
    /** The same with the waiting jobs, as they are expected to start, up to the peak so far. */
    HELD_WITH_QUEUE,
    /** Those that are expected to wait still, given how long they have waited. */
    STILL_WAITING,
    /** Those that still wait if the queue takes each core that comes free. */
    UNSERVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A job is stopped from a little before its limit to a little after it, or else not at all. */
  private static final double EARLY_STOP_S = 60;

  private static final double LATE_STOP_S = 600;

  /** The peak stands for the capacity. It fades, since hosts may be retired. */
  private static final double PEAK_HALF_LIFE_S = 180 * 86_400;

  /** Events of one time come in this order, so that nothing ends before it begins. */
  private enum Change {
    QUEUES,
    STARTS,
    STOPS_WAITING,
    ENDS
  }

  private record Event(double timeS, Change change, JobTimes job) {}

  private final Cohorts running = new Cohorts();
  private final Cohorts waiting = new Cohorts();
  private final QueuedWork work = new QueuedWork();

  /** From the end of a slot to the middle of the one at each lead. */
  private final double[] aheadS;

  private double peak;

  private LoadProjector(double[] aheadS) {
    this.aheadS = aheadS;
  }

  /**
   * Returns a row for each figure and lead, the first figure's first, with a value for each slot.
   *
   * @param slots when each begins, rising
   * @param leadsS after a slot's beginning, rising from 0. Those within the slot give its end.
   */
  public static double[][] project(
      List<JobTimes> jobs, long[] slots, long stepS, List<Long> leadsS, List<Figure> figures) {
    LoadProjector projector =
        new LoadProjector(
            leadsS.stream().mapToDouble(lead -> lead < stepS ? 0 : lead - stepS / 2.0).toArray());
    List<Event> events = eventsOf(jobs);
    int leads = leadsS.size();
    double[][] values = new double[figures.size() * leads][slots.length];
    double fading = Math.pow(0.5, stepS / PEAK_HALF_LIFE_S);
    int next = 0;
    for (int slot = 0; slot < slots.length; slot++) {
      double nowS = (double) (slots[slot] + stepS);
      for (; next < events.size() && events.get(next).timeS() < nowS; next++) {
        projector.apply(events.get(next));
      }
      projector.peak = Math.max(projector.peak * fading, (double) projector.running.cores());
      Projected now = projector.from(nowS);
      for (int figure = 0; figure < figures.size(); figure++) {
        double[] byLead = now.of(figures.get(figure));
        for (int lead = 0; lead < leads; lead++) {
          values[figure * leads + lead][slot] = byLead[lead];
        }
      }
    }
    return values;
  }

  private static List<Event> eventsOf(List<JobTimes> jobs) {
    List<Event> events = new ArrayList<>();
    for (JobTimes job : jobs) {
      if (job.queuedS() <= job.endOfWaitS()) {
        events.add(new Event(job.queuedS(), Change.QUEUES, job));
        events.add(new Event(job.endOfWaitS(), Change.STOPS_WAITING, job));
      }
      if (job.startS() <= job.endS()) {
        events.add(new Event(job.startS(), Change.STARTS, job));
        events.add(new Event(job.endS(), Change.ENDS, job));
      }
    }
    // The order of the tables tells of the future, so it must not break ties.
    events.sort(
        Comparator.comparingDouble(Event::timeS)
            .thenComparing(Event::change)
            .thenComparing(event -> event.job().user())
            .thenComparingLong(event -> event.job().cores())
            .thenComparingDouble(event -> event.job().limitS())
            .thenComparingDouble(event -> event.job().queuedS())
            .thenComparingDouble(event -> event.job().startS()));
    return events;
  }

  private void apply(Event event) {
    JobTimes job = event.job();
    switch (event.change()) {
      case QUEUES -> {
        waiting.add(job, job.queuedS());
        work.add(job, running);
      }
      case STOPS_WAITING -> {
        waiting.remove(job, job.queuedS(), event.timeS() - job.queuedS());
        work.remove(job);
      }
      case STARTS -> running.add(job, job.startS());
      case ENDS -> {
        double runS = job.endS() - job.startS();
        // One that was stopped would have gone on, and so may the next under a longer limit.
        boolean stopped =
            runS >= job.limitS() - Math.min(EARLY_STOP_S, job.limitS() / 10)
                && runS <= job.limitS() + LATE_STOP_S;
        running.remove(job, job.startS(), stopped ? Double.POSITIVE_INFINITY : runS);
      }
    }
  }

  private Projected from(double nowS) {
    Projected projected = new Projected();
    running.visit(
        (cohort, cores) -> {
          double ageS = nowS - cohort.sinceS;
          double leftS =
              ageS <= cohort.limitS + LATE_STOP_S
                  ? Math.max(0, cohort.limitS - ageS)
                  : Double.POSITIVE_INFINITY;
          double scale = cores / cohort.survival.at(ageS);
          for (int lead = 0; lead < aheadS.length && aheadS[lead] <= leftS; lead++) {
            projected.heldToLimits[lead] += (double) cores;
            projected.held[lead] += scale * cohort.survival.at(ageS + aheadS[lead]);
          }
        });
    waiting.visit(
        (cohort, cores) -> {
          double ageS = nowS - cohort.sinceS;
          double scale = cores / cohort.survival.at(ageS);
          for (int lead = 0; lead < aheadS.length; lead++) {
            projected.stillWaiting[lead] += scale * cohort.survival.at(ageS + aheadS[lead]);
          }
        });
    return projected;
  }

  /** One slot's figures, by lead. The queue is a fluid that starts evenly between two leads. */
  private final class Projected {
    final double[] heldToLimits = new double[aheadS.length];
    final double[] held = new double[aheadS.length];
    final double[] stillWaiting = new double[aheadS.length];

    double[] of(Figure figure) {
      return switch (figure) {
        case HELD_TO_LIMITS -> heldToLimits;
        case HELD -> held;
        case HELD_WITH_QUEUE -> heldWithQueue();
        case STILL_WAITING -> stillWaiting;
        case UNSERVED -> unserved();
      };
    }

    private double[] heldWithQueue() {
      double[] busy = held.clone();
      for (int lead = 1; lead < aheadS.length; lead++) {
        start(stillWaiting[lead - 1] - stillWaiting[lead], lead, busy);
        busy[lead] = Math.min(peak, busy[lead]);
      }
      return busy;
    }

    private double[] unserved() {
      double[] busy = held.clone();
      double[] left = new double[aheadS.length];
      left[0] = (double) waiting.cores();
      for (int lead = 1; lead < aheadS.length && left[lead - 1] > 0; lead++) {
        double free = peak - busy[lead];
        double spanS = aheadS[lead] - aheadS[lead - 1];
        double started =
            free > 0 && spanS > 0
                ? Math.min(left[lead - 1], free / work.stillRunning(0, spanS))
                : 0;
        start(started, lead, busy);
        left[lead] = left[lead - 1] - started;
      }
      return left;
    }

    /** Adds what is still held, at this lead and the later ones, of cores that start before it. */
    private void start(double cores, int lead, double[] busy) {
      for (int later = lead; cores > 0 && later < aheadS.length; later++) {
        busy[later] +=
            cores
                * work.stillRunning(aheadS[later] - aheadS[lead], aheadS[later] - aheadS[lead - 1]);
      }
    }
  }
}
