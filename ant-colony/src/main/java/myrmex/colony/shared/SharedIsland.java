package myrmex.colony.shared;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import myrmex.colony.Improvement;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.shared.Crew;
import myrmex.gpu.shared.ShareGeneration;
import myrmex.gpu.shared.ShareKernel;

/** One island for one round: generations of ants that fit all tasks in before a {@link Target}. */
final class SharedIsland {
  /** Large crews find better tasks in their pools. Small ones keep more hardware busy. */
  private static final int LARGEST_CREW = 64;

  static final int SMALLEST_CREW = 16;

  /** A generation has so many steps for each task, and at least the next. */
  private static final int STEPS_PER_TASK = 4;

  private static final int LEAST_STEPS = 20_000;

  /** As a share of a task's mean worth. */
  private static final double TEMPERATURE = 0.01;

  /** See {@link ShareGeneration#rise}. */
  private static final int RISE = 2;

  /** A target is so many ticks later, for tasks that take less than one. */
  private static final int SLACK = 16;

  private final TaskTable table;
  private final Tactics tactics;
  private final Standing from;
  private final Round round;
  private final double goodEnough;
  private final Pacing pacing;
  private final Random random;
  private final Orders orders;
  private final Trails trails;
  private final Target target;
  private final List<Improvement> history = new ArrayList<>();
  private Timeline best;
  private double makespan;

  /** Makespans are multiples of {@code unit}, if that is above 0. */
  SharedIsland(
      TaskTable table,
      Tactics tactics,
      Standing from,
      Round round,
      int island,
      double goodEnough,
      double unit) {
    this.goodEnough = goodEnough;
    this.table = table;
    this.tactics = tactics;
    this.from = from;
    this.round = round;
    pacing = new Pacing(round, System.nanoTime(), table.tasks());
    random = new Random(round.randomFor(island).nextLong());
    best = from.best();
    makespan = from.value();
    orders = new Orders(table, best);
    trails = new Trails(table, tactics, from.trails());
    target = new Target(makespan, from.bound().value(), goodEnough, unit, random);
  }

  Colony.Findings run(ShareKernel kernel) throws InterruptedException {
    long temperature = (long) (TEMPERATURE * Arrays.stream(table.worth).average().orElseThrow());
    boolean pooled = false;
    while (makespan > goodEnough) {
      int wanted = round.ants() > 0 ? round.ants() : kernel.width();
      int crewCount =
          Math.max(
              (table.vms.length - 1) / LARGEST_CREW + 1,
              Math.min(wanted, table.vms.length / SMALLEST_CREW));
      int ants = Math.max(wanted, crewCount);
      long all = Math.max(LEAST_STEPS, (long) STEPS_PER_TASK * table.tasks());
      long steps = pacing.next(all / crewCount + 1, ants, kernel.width());
      if (steps <= 0) {
        break;
      }
      Crews crews =
          new Crews(table, orders, trails, crewCount, table.ticks(target.value()) + SLACK, random);
      ShareGeneration generation =
          new ShareGeneration(
              crews.list,
              ants,
              random.nextLong(),
              steps,
              tactics.uses(Mechanism.BIDIRECTIONAL),
              tactics.uses(Mechanism.PRICES) ? RISE : 0,
              temperature);
      String deviceBefore = kernel.device();
      // A budget in steps fixes the generations, whichever device runs them.
      Optional<List<Ant>> found =
          round.isTimed()
              ? kernel.tryRun(generation, pacing.deadlineNanos())
              : Optional.of(kernel.run(generation));
      if (found.isPresent()) {
        crews.adopt(found.get());
        pooled = learn(found.get());
        pacing.took(steps, ants, !pooled);
      } else if (kernel.device().equals(deviceBefore)) {
        break; // The GPU has not failed, so the time is up.
      } else {
        pacing.restart();
      }
    }
    if (pooled) {
      consider(orders.timeline());
    }
    return new Colony.Findings(
        new Standing(best, makespan, from.bound(), trails.saved()),
        pacing.steps(),
        history,
        kernel.device());
  }

  /** Returns whether tasks are left in the pool. */
  private boolean learn(List<Ant> ants) {
    double worth = ants.stream().mapToDouble(Ant::score).sum() * Crew.ONE;
    boolean progress = true;
    if (worth == 0) {
      consider(orders.timeline());
      target.reached(makespan);
    } else {
      trails.reprice(orders);
      progress = target.missed(table.timeOfFleetFor(worth), pacing.spent());
    }
    trails.update(orders, progress, from.bound().value() / makespan);
    return worth > 0;
  }

  private void consider(Timeline timeline) {
    double own = timeline.makespan(table.workload);
    if (own < makespan) {
      best = timeline;
      makespan = own;
      history.add(new Improvement(pacing.seconds(), own));
    }
  }
}
