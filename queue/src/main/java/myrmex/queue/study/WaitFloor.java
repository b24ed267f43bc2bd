package myrmex.queue.study;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskRunner;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.Timetable;
import org.jspecify.annotations.Nullable;

/**
 * The part of a replay's mean wait that remains on unlimited cores.
 *
 * @param causes the largest first. A job may wait for two at once, so they need not add up.
 */
public record WaitFloor(double share, List<Cause> causes) implements Serializable {
  private static final double MOST = 0.5;

  /** What makes jobs wait while cores are free. */
  public enum Rule {
    OUTAGES,
    HOLDS,
    TIMETABLE,
    LIMITS,
    START_DELAY;

    private Site liftedFrom(Site site) {
      return switch (this) {
        case OUTAGES -> site.withOutages(List.of());
        case HOLDS -> site.withHolds(false);
        case TIMETABLE -> site.withTimetable(Timetable.NONE);
        case LIMITS -> site.withEachPool(pool -> pool.withLimits(List.of()));
        case START_DELAY -> site.withCycle(0);
      };
    }

    private Site aloneIn(Site site) {
      Site left = site;
      for (Rule other : values()) {
        left = other == this ? left : other.liftedFrom(left);
      }
      return left;
    }
  }

  /** The share of the mean wait that remains on unlimited cores with this rule alone. */
  public record Cause(Rule rule, double share) implements Serializable {}

  /** Null unless it is most of that outcome's mean wait. */
  static @Nullable WaitFloor of(Trials trials, Outcome outcome, TaskRunner runner)
      throws IOException, InterruptedException {
    double meanWaitS = outcome.figures().meanWaitS();
    if (!(meanWaitS > 0)) {
      return null;
    }
    WaitFloor floor =
        runner.map(trials.groupOf(1), new Search(trials, outcome.trial(), meanWaitS)).get(0);
    return floor.causes().isEmpty() ? null : floor;
  }

  /** One task, since replays without a shortage of cores are quick. */
  private record Search(Trials trials, Trial trial, double meanWaitS)
      implements IndexedTask<WaitFloor> {
    @Override
    public WaitFloor run(int index, int cores) throws InterruptedException {
      Site unlimited = trials.site().resized(ClusterSize.MOST_CORES);
      double share = shareOn(unlimited);
      List<Cause> causes = new ArrayList<>();
      for (Rule rule : Rule.values()) {
        if (share > MOST && !rule.liftedFrom(unlimited).equals(unlimited)) {
          causes.add(new Cause(rule, shareOn(rule.aloneIn(unlimited))));
        }
      }
      causes.sort(Comparator.comparingDouble(Cause::share).reversed());
      return new WaitFloor(share, causes);
    }

    private double shareOn(Site site) throws InterruptedException {
      Scorer scorer = trials.scorer();
      double[] waits =
          trials.policyOf(trial).waitsIn(new Replay(scorer.jobs(), site, trial.load()));
      return Math.min(1, scorer.meanWaitS(waits) / meanWaitS);
    }
  }
}
