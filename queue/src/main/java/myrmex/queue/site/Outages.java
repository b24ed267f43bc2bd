package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Outage;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.Timetable;

/** Finds the times in which the cluster stood idle although jobs waited, and their drains. */
final class Outages {
  private static final double LEAST_S = Run.HOUR;

  /** The cluster is idle while at most this share of its cores is busy. */
  private static final double IDLE = 0.1;

  private static final int LEAST_WITNESSES = 3;

  /** A drain shows only in so many starts that all keep its deadline. */
  private static final int LEAST_DRAIN_STARTS = 10;

  private final History history;
  private final List<LoggedJob> jobs;
  private final long cores;
  private final Timetable timetable;
  private final long leastUsers;

  /** Until its load first reaches the usual one, a log may lack older jobs that held the cores. */
  private final double filledS;

  private Outages(History history, Site site) {
    this.history = history;
    this.jobs = history.jobs;
    this.cores = site.cores();
    this.timetable = site.timetable();
    this.leastUsers = users(jobs);
    long usual = history.busy.usualPeak(history.fromS, history.untilS, 0.5);
    this.filledS = usual == 0 ? history.fromS : history.busy.risesOver(usual - 1.0, history.fromS);
  }

  static List<Outage> of(History history, Site site) {
    return new Outages(history, site).find();
  }

  /** Counts up to two. */
  private static long users(List<LoggedJob> jobs) {
    return jobs.stream().map(job -> job.owner().user()).distinct().limit(2).count();
  }

  private List<Outage> find() {
    int[] arrivals =
        IntStream.range(0, jobs.size())
            .boxed()
            .sorted(Comparator.comparingDouble(place -> jobs.get(place).eligibleS()))
            .mapToInt(place -> place)
            .toArray();
    List<Outage> outages = new ArrayList<>();
    TreeSet<Integer> waiting = new TreeSet<>();
    int arrived = 0;
    int resumed = 0;
    for (int next = 1; next < history.started.size(); next++) {
      double nextS = jobs.get(next).startS();
      double idleS = nextS - LEAST_S;
      if (next <= resumed
          || idleS < filledS
          || jobs.get(next - 1).startS() > idleS
          || history.busy.at(idleS) > IDLE * cores
          || history.anyEnd(nextS - History.REACTION_S, nextS)) {
        continue;
      }
      while (arrived < arrivals.length && jobs.get(arrivals[arrived]).eligibleS() <= idleS) {
        waiting.add(arrivals[arrived++]);
      }
      waiting.headSet(next).clear();
      // The administrators' test jobs may start before those that waited.
      if (waiting.isEmpty() || waiting.first() - next > waiting.size() / 2) {
        continue;
      }
      List<LoggedJob> backlog = waiting.stream().map(jobs::get).toList();
      double toS = backlog.get(0).startS();
      List<LoggedJob> released =
          backlog.stream()
              .takeWhile(job -> job.startS() < Math.min(history.untilS, toS + Run.HOUR))
              .filter(job -> !(job.requestS() > timetable.longestAt(idleS)))
              .toList();
      if (toS <= history.completeS
          && released.size() >= LEAST_WITNESSES
          && users(released) >= leastUsers) {
        outages.add(withDrain(resumed, next, backlog, toS));
        resumed = waiting.first();
      }
    }
    return outages;
  }

  /**
   * Tries each run of starts up to the outage as its drain, with the latest end that they asked for
   * as the deadline. The best one accounts for the most waiting.
   *
   * @param resumed the first start since the outage before
   * @param next the first start after the idle time
   */
  private Outage withDrain(int resumed, int next, List<LoggedJob> backlog, double toS) {
    double lastS = jobs.get(next - 1).startS();
    // While the cluster is still more than half full, jobs may just be waiting for cores.
    double fromS =
        Math.max(
            history.busy.fallsTo(cores / 2, Math.max(filledS, lastS + 1)),
            backlog.stream().mapToDouble(LoggedJob::eligibleS).min().orElseThrow());
    Outage best = Outage.sudden(fromS, toS);
    double mostS = 0;
    double drainedS = fromS;
    for (int place = next - 1; place >= resumed && drainedS <= toS; place--) {
      LoggedJob job = jobs.get(place);
      double askedS = job.startS() + (job.requestS() > 0 ? job.requestS() : job.runS());
      if ((askedS > drainedS || place == resumed) && next - place > LEAST_DRAIN_STARTS) {
        double announcedS = Double.POSITIVE_INFINITY;
        double heldS = 0;
        int witnesses = 0;
        for (LoggedJob held : backlog) {
          double sinceS = Math.max(held.eligibleS(), Math.max(filledS, job.startS() + 1));
          if (sinceS < lastS
              && sinceS + held.requestS() > drainedS
              && history.busy.at(sinceS) + held.cores() <= cores) {
            announcedS = Math.min(announcedS, sinceS);
            heldS += fromS - sinceS;
            witnesses++;
          }
        }
        if (witnesses >= LEAST_WITNESSES && heldS > mostS) {
          mostS = heldS;
          best = new Outage(announcedS, drainedS, fromS, toS);
        }
      }
      drainedS = Math.max(drainedS, askedS);
    }
    return best;
  }
}
