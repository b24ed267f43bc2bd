package myrmex.colony.arrival;

import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.Dispatcher;
import myrmex.colony.heuristic.ListScheduling;
import org.jspecify.annotations.Nullable;

/**
 * How an ant builds a timeline: by a {@link Dispatcher}, with one step of each setting. Three
 * settings order the queue. Three for each band of task lengths say how closely to follow the
 * {@link Plan}, which holds long tasks back before a burst and keeps them off the wrong types.
 */
final class Rule implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int STEPS = 7;

  /** The step of each setting at which the order is Min-min's, and the plan is followed. */
  static final int USUAL = 3;

  /** A task's priority is time × share^a ÷ followers^b × exp(noise × a draw from 0 to 1). */
  private static final double[] SHARE_POWER = {-0.6, -0.3, -0.15, 0, 0.25, 0.5, 1};

  private static final double[] FOLLOWER_POWER = {0, 0.25, 0.5, 1, 1.25, 1.5, 2};
  private static final double[] NOISE = {0.2, 0.05, 0.01, 0, 0.1, 0.4, 1};

  /** A task is held for this share of its planned wait, less a lead in mean times of a task. */
  private static final double[] HOLD = {0, 0.8, 0.95, 1, 1.03, 1.08, 1.15};

  private static final double[] LEAD = {1.5, 0.7, 0.3, 0.1, 0.04, 0, -0.1};

  /** It keeps off the types with more than this {@link Plan#regret}. */
  private static final int[] TOLERANCE = {Plan.MOST_REGRET, 30, 18, 10, 6, 3, 1};

  /** The shares of the tasks, shortest first, at which the bands end. */
  private static final double[] BANDS = {0.5, 0.75, 0.9, 0.97, 1};

  private static final int OF_ORDER = 3;
  private static final int OF_BAND = 3;
  static final int SETTINGS = OF_ORDER + OF_BAND * BANDS.length;

  private final Workload workload;
  private final @Nullable Plan plan;
  private final float[] logTime;
  private final float[] logShare;
  private final float[] logFollowers;
  private final byte[] band;
  private final double meanTime;

  /**
   * The rules for a workload.
   *
   * @param plan null to hold no task back, and let each take the room in which it ends soonest
   * @param looksBack whether a backward pass over the graph counts each task's followers
   */
  Rule(Workload workload, @Nullable Plan plan, boolean looksBack) {
    this.workload = workload;
    this.plan = plan;
    double[] times = ListScheduling.shortestTimes(workload);
    double[] followers = followers(workload, looksBack);
    meanTime = Arrays.stream(times).sum() / times.length;
    logTime = new float[times.length];
    logShare = new float[times.length];
    logFollowers = new float[times.length];
    for (int task = 0; task < times.length; task++) {
      double share = workload.requests().share(task, workload.problem().fastestType(task));
      logTime[task] = (float) StrictMath.log(times[task]);
      logShare[task] = (float) StrictMath.log(share);
      logFollowers[task] = (float) StrictMath.log(followers[task]);
    }
    band = new byte[times.length];
    int[] shortestFirst = Indices.sortedBy(times.length, task -> times[task]);
    byte current = 0;
    for (int place = 0; place < times.length; place++) {
      while (place + 1 > BANDS[current] * times.length) {
        current++;
      }
      band[shortestFirst[place]] = current;
    }
  }

  /** The task itself and those that wait for it. A child is split evenly among its parents. */
  private static double[] followers(Workload workload, boolean looksBack) {
    double[] followers = new double[workload.tasks()];
    Arrays.fill(followers, 1);
    int[] order = workload.order();
    for (int place = order.length - 1; looksBack && place >= 0; place--) {
      int[] parents = workload.parents(order[place]);
      for (int parent : parents) {
        followers[parent] += followers[order[place]] / parents.length;
      }
    }
    return followers;
  }

  Timeline build(int[] steps, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] priority = new double[workload.tasks()];
    Arrays.setAll(
        priority,
        task ->
            logTime[task]
                + SHARE_POWER[steps[0]] * logShare[task]
                - FOLLOWER_POWER[steps[1]] * logFollowers[task]
                + NOISE[steps[2]] * random.nextDouble());
    return plan == null
        ? Dispatcher.schedule(workload, priority)
        : Dispatcher.schedule(held(plan, steps), priority, preference(plan, steps));
  }

  private int step(int[] steps, int task, int setting) {
    return steps[OF_ORDER + OF_BAND * band[task] + setting];
  }

  private Workload held(Plan followed, int[] steps) {
    double[] release = ListScheduling.releases(workload);
    for (int task = 0; task < release.length; task++) {
      double wait = followed.start()[task] - release[task];
      double hold = HOLD[step(steps, task, 0)] * wait - LEAD[step(steps, task, 1)] * meanTime;
      release[task] += wait > 0 ? Math.max(0, hold) : 0;
      release[task] = Math.min(release[task], Problem.LONGEST_TIME);
    }
    return workload.releasedAt(release);
  }

  private Dispatcher.Preference preference(Plan followed, int[] steps) {
    return new Dispatcher.Preference() {
      @Override
      public boolean allows(int task, int type) {
        return followed.regret(task, type) <= TOLERANCE[step(steps, task, 2)];
      }

      /** The regret decides, but for transfers. The time on the machine breaks ties. */
      @Override
      public double cost(int task, int machine, double start) {
        int regret = followed.regret(task, workload.problem().typeOf(machine));
        return start + 0.01 * (regret * meanTime + 0.01 * workload.time(task, machine));
      }
    };
  }
}
