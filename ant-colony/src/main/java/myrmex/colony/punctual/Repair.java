package myrmex.colony.punctual;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.punctual.Repacking.Earliest;

/**
 * The local search: trial after trial to bring one late task, or all of a machine's, in on time.
 */
final class Repair {
  /** All trials together may place about so many tasks. */
  private static final long MOST_WORK = 20_000_000;

  /** It also ends after so many passes over the late tasks in which none gained. */
  private static final int PATIENCE = 1000;

  /** Up to so many tasks and machines, a trial may move a task's ancestors too. */
  private static final int SMALL_GRAPH = 5000;

  private static final int MACHINES_COMPARED = 8;

  private static final List<Earliest> WAYS = List.of(Earliest.values());

  private final Workload workload;
  private final Problem problem;
  private final Draft draft;
  private final Repacking trial;
  private final SplittableRandom random;

  Repair(Workload workload, Draft draft, long seed) {
    this.workload = workload;
    this.draft = draft;
    problem = workload.problem();
    random = new SplittableRandom(seed);
    trial = new Repacking(workload, draft, random);
  }

  /** Works for these tasks, which could be on time. */
  void run(int[] hopeful) {
    for (int machine = 0; machine < workload.machines() && draft.work() < MOST_WORK; machine++) {
      if (Arrays.stream(draft.tasksOn(machine)).anyMatch(draft::isLate)) {
        mirror(machine);
        byDeadline(machine, false);
      }
    }
    long scanned = 0;
    for (int pass = 0, idle = 0; idle < PATIENCE; pass++, idle++) {
      int[] late = Arrays.stream(hopeful).filter(draft::isLate).toArray();
      scanned += hopeful.length / 4;
      if (late.length == 0) {
        return;
      }
      IntArrays.shuffle(late, new Random(random.nextLong()));
      for (int task : late) {
        if (draft.work() + scanned >= MOST_WORK) {
          return;
        }
        if (draft.isLate(task) && attempt(task, pass == 0)) {
          idle = 0;
        }
      }
    }
  }

  private boolean attempt(int task, boolean isFirst) {
    int draw = random.nextInt(16);
    if (isFirst || draw == 0) {
      return intoGap(task);
    }
    if (draw < 4) {
      return draw == 1 ? mirror(draft.machineOf(task)) : byDeadline(draft.machineOf(task), true);
    }
    if (draw < 10
        && workload.hasDependencies()
        && workload.tasks() + workload.machines() <= SMALL_GRAPH) {
      return withAncestors(task);
    }
    return draw < 8 ? forward(task) : across(task, draw < 14);
  }

  private boolean closeAnyWay() {
    return trial.close(WAYS.get(random.nextInt(WAYS.size())));
  }

  private boolean intoGap(int task) {
    draft.lift(task);
    return trial.rehome(task, Deadlines.latest(problem.deadline(task)))
        ? draft.keepIfBetter()
        : draft.giveUp();
  }

  /** A machine's tasks fit just as well with time running backward. */
  private boolean mirror(int machine) {
    int[] tasks = trial.open(machine);
    double last = Arrays.stream(tasks).mapToDouble(draft::end).max().orElse(0);
    for (int task : tasks) {
      trial.aim(task, machine, last - draft.end(task));
    }
    return trial.close(Earliest.AFTER_THE_LAST);
  }

  /**
   * The machine's tasks with deadlines go first, the soonest due before the others.
   *
   * @param afresh whether the rest go by falling time × a power of their share, and not as they did
   */
  private boolean byDeadline(int machine, boolean afresh) {
    int[] tasks = trial.open(machine);
    double end = Arrays.stream(tasks).mapToDouble(draft::end).max().orElse(0);
    double power = random.nextDouble(3);
    for (int task : tasks) {
      double time = workload.time(task, machine);
      double deadline = problem.deadline(task);
      if (deadline < end && deadline - time >= workload.release(task)) {
        trial.aim(task, machine, deadline - end);
      } else if (afresh) {
        double share = workload.requests().share(task, problem.typeOf(machine));
        trial.aim(task, machine, 1 / (time * StrictMath.pow(share, power)));
      }
    }
    return trial.close(afresh ? Earliest.IN_ANY_GAP : Earliest.AFTER_THE_LAST);
  }

  private boolean forward(int task) {
    int machine = draft.machineOf(task);
    trial.aim(task, machine, aimInTime(task, machine, trial.open(machine)));
    return closeAnyWay();
  }

  /** The task goes to another machine, and a task of that which is like it may take its place. */
  private boolean across(int task, boolean swaps) {
    int from = draft.machineOf(task);
    int to = -1;
    int partner = -1;
    double nearest = Double.POSITIVE_INFINITY;
    for (int left = swaps ? MACHINES_COMPARED : 1; left > 0; left--) {
      int machine =
          random.nextBoolean()
              ? random.nextInt(workload.machines())
              : draft.machineOf(random.nextInt(workload.tasks()));
      double end = draft.ready(task, machine) + workload.time(task, machine);
      if (machine != from && !Deadlines.isLate(end, problem.deadline(task))) {
        to = to < 0 ? machine : to;
        for (int other : swaps ? draft.tasksOn(machine) : new int[0]) {
          double distance = distance(task, other);
          if (distance < nearest) {
            nearest = distance;
            partner = other;
            to = machine;
          }
        }
      }
    }
    if (to < 0) {
      return draft.giveUp();
    }
    trial.open(from);
    double at = aimInTime(task, to, trial.open(to));
    if (partner >= 0) {
      trial.aim(partner, from, draft.start(task));
      boolean inTime = draft.start(partner) + workload.time(task, to) <= problem.deadline(task);
      at = inTime ? draft.start(partner) : at;
    }
    trial.aim(task, to, at);
    return closeAnyWay();
  }

  /**
   * How badly the other would fill the task's place, in time. It is infinite if it would be late.
   */
  private double distance(int task, int other) {
    int machine = draft.machineOf(task);
    double time = workload.time(other, machine);
    if (draft.start(task) < workload.release(other)
        || (draft.start(task) + time > problem.deadline(other) && !draft.isLate(other))) {
      return Double.POSITIVE_INFINITY;
    }
    Requests requests = workload.requests();
    int type = problem.typeOf(machine);
    boolean alike =
        requests.cpu(task, type) == requests.cpu(other, type)
            && requests.memory(task, type) == requests.memory(other, type);
    double own = workload.time(task, machine);
    return Math.abs(time - own)
        + (alike
            ? 0
            : own * (0.1 + Math.abs(requests.share(other, type) / requests.share(task, type) - 1)));
  }

  /** Just before one of these tasks, at whose start the task would be on time; else at once. */
  private double aimInTime(int task, int machine, int[] others) {
    double ready = draft.ready(task, machine);
    double latest = problem.deadline(task) - workload.time(task, machine);
    double at = ready;
    int seen = 1;
    for (int other : others) {
      double start = draft.start(other);
      if (start >= ready && start <= latest && random.nextInt(++seen) == 0) {
        at = start;
      }
    }
    return at == 0 ? -1 : Math.nextDown(at);
  }

  /** The task and its ancestors go sooner by one span, and every other task gives way. */
  private boolean withAncestors(int task) {
    double sooner = (draft.end(task) - problem.deadline(task)) * random.nextDouble(1, 3);
    sooner = random.nextBoolean() ? sooner : draft.end(task);
    IntStream.range(0, workload.machines()).forEach(trial::open);
    IntArrayList chain = IntArrayList.of(task);
    IntOpenHashSet seen = new IntOpenHashSet(chain);
    for (int i = 0; i < chain.size(); i++) {
      int next = chain.getInt(i);
      int other = random.nextInt(workload.machines());
      boolean moves = random.nextInt(3 + i) == 0 && Double.isFinite(workload.time(next, other));
      trial.aim(next, moves ? other : draft.machineOf(next), draft.start(next) - sooner);
      Arrays.stream(workload.parents(next)).filter(seen::add).forEach(chain::add);
    }
    return trial.close(Earliest.AFTER_THE_LAST);
  }
}
