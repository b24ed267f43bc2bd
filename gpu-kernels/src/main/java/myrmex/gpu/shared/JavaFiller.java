package myrmex.gpu.shared;

import static myrmex.gpu.shared.Crew.NONE;

import java.util.Arrays;
import myrmex.gpu.ant.CounterRandom;

/**
 * One ant: the twin of {@code sharing.cu}. A move gives the last tasks of one or two VMs to the
 * pool, and fills the VMs again. It stands if they then hold about as much worth as before, or
 * more.
 */
final class JavaFiller {
  // How many moves in 256 do each of these.
  private static final int TAKES_TWO = 64;
  private static final int TURNS = 64;
  private static final int FORCES = 100;
  private static final int DROPS = 64;
  private static final int EMPTIES = 64;
  private static final int KEEPS_ALL = 64;

  private static final int STEPS_OF_MOVE = 4;

  private final Crew crew;
  private final ShareGeneration generation;
  private final Draws draws;
  private final Pool pool;
  private final VmRun run;
  private final Refill refill;
  private final int[] next;
  private final int[] first;
  private final int[] count;
  private final boolean[] turned;
  private long steps;

  /** The VMs take turns to be the first of a move. */
  private int nextVm;

  JavaFiller(ShareGeneration generation, int number) {
    this.generation = generation;
    crew = generation.crewOf(number);
    draws = new Draws(generation.seed(), number);
    pool = new Pool(crew);
    run = new VmRun(crew);
    refill = new Refill(crew, run, pool, draws);
    next = crew.next.clone();
    first = crew.first.clone();
    count = new int[crew.vms()];
    turned = new boolean[crew.vms()];
  }

  /** Returns the score: see {@link ShareKernel}. */
  long walk() {
    for (int vm = 0; vm < crew.vms(); vm++) {
      replay(vm, false);
    }
    while (!pool.isEmpty() && steps < generation.steps()) {
      move();
    }
    for (int vm = 0; vm < crew.vms(); vm++) {
      if (turned[vm]) {
        replay(vm, true);
      }
    }
    long score = 0;
    for (int task = pool.from(0); task < next.length; task = pool.from(task + 1)) {
      next[task] = Crew.POOLED;
      score += 1 + (crew.worth[task] >> Crew.ONE_BITS);
    }
    return score;
  }

  int[] row() {
    int[] row = Arrays.copyOf(next, crew.rowLength());
    System.arraycopy(pool.price, 0, row, next.length, next.length);
    System.arraycopy(first, 0, row, 2 * next.length, first.length);
    return row;
  }

  /**
   * Runs a VM's order, and gives the pool what ends too late. To turn the VM is to list its tasks
   * by falling end. Run the other way, they then close ranks, and leave room at the other end.
   */
  private void replay(int vm, boolean turn) {
    run.open(vm, turned[vm]);
    run.startedCount = 0;
    for (int task = first[vm]; task != NONE; task = next[task]) {
      steps++;
      if (!run.append(task)) {
        pool.add(task);
      }
    }
    if (turn) {
      while (run.waitForEnd()) {}
      for (int i = 0; i < run.startedCount; i++) {
        run.started[i] = run.ended[run.startedCount - 1 - i];
      }
      turned[vm] = !turned[vm];
    }
    link(vm, 0, run.startedCount);
  }

  private void link(int vm, int from, int to) {
    int following = NONE;
    for (int i = to - 1; i >= from; i--) {
      next[run.started[i]] = following;
      following = run.started[i];
    }
    first[vm] = following;
    count[vm] = to - from;
  }

  private void move() {
    steps += STEPS_OF_MOVE;
    int wanted = pool.from(draws.below(next.length));
    wanted = wanted == next.length ? pool.from(0) : wanted;
    pool.raisePrice(wanted, generation.rise());
    int a = nextVm;
    nextVm = (nextVm + 1) % crew.vms();
    int b = draws.below(crew.vms());
    boolean two = draws.chance(TAKES_TWO) && b != a;
    if (draws.chance(TURNS) && generation.turns()) {
      replay(a, true);
    }
    int forced = draws.chance(FORCES) ? wanted : NONE;
    int keptOfA = drawKept(a);
    int keptOfB = two ? drawKept(b) : 0;
    long gained = -cut(a, keptOfA) - (two ? cut(b, keptOfB) : 0);
    run.startedCount = 0;
    rebuild(a, keptOfA, forced);
    int ofA = run.startedCount;
    if (two) {
      rebuild(b, keptOfB, NONE);
    }
    for (int i = 0; i < run.startedCount; i++) {
      gained += pool.value(run.started[i]);
    }
    int draw = CounterRandom.EXPONENTIAL[draws.below(CounterRandom.LEVELS)];
    if (gained >= -((generation.temperature() * draw) >> 8)) {
      link(a, 0, ofA);
      if (two) {
        link(b, ofA, run.startedCount);
      }
      return;
    }
    for (int i = 0; i < run.startedCount; i++) {
      pool.add(run.started[i]);
    }
    restore(a);
    if (two) {
      restore(b);
    }
  }

  /** How many of its first tasks the VM keeps. Small changes are the likeliest. */
  private int drawKept(int vm) {
    if (draws.chance(EMPTIES)) {
      return 0;
    }
    return draws.chance(KEEPS_ALL)
        ? count[vm]
        : count[vm] - draws.below(draws.below(count[vm] + 1) + 1);
  }

  /** Gives the pool all but the VM's first tasks, and returns the value of all. */
  private long cut(int vm, int kept) {
    long value = 0;
    int place = 0;
    for (int task = first[vm]; task != NONE; task = next[task]) {
      value += pool.value(task);
      if (place++ >= kept) {
        pool.add(task);
      }
    }
    return value;
  }

  private void restore(int vm) {
    for (int task = first[vm]; task != NONE; task = next[task]) {
      pool.remove(task);
    }
  }

  /** Runs the kept tasks, perhaps with one more or one less among them, and fills up. */
  private void rebuild(int vm, int kept, int forced) {
    run.open(vm, turned[vm]);
    int forceAt = draws.below(kept + 1);
    int dropAt = draws.chance(DROPS) ? draws.below(kept + 1) : NONE;
    int task = first[vm];
    for (int place = 0; place <= kept; place++) {
      if (place == forceAt && forced != NONE && run.append(forced)) {
        pool.remove(forced);
      }
      if (place < kept) {
        if (place == dropAt || !run.append(task)) {
          pool.add(task);
        }
        task = next[task];
      }
    }
    steps += kept + refill.fill();
  }
}
