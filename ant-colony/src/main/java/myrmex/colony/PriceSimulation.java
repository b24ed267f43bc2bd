package myrmex.colony;

import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.heuristic.PartialSchedule;
import myrmex.colony.timeline.TimelineBuilder;
import myrmex.core.BadInputException;

/**
 * What elastic prices would do to users who each take the cheapest machine. Tasks arrive in order.
 * A type's price is its list price times {@code exp((its mean load / the mean load of all − 1) /
 * elasticity)}, which is {@code Δp/p = (excess demand / supply) / elasticity} summed up. All work
 * is billed at the closing prices.
 */
public final class PriceSimulation {
  /** Prices stay between a tenth of the list price and ten times it. */
  private static final double WIDEST_SWING = StrictMath.log(10);

  private final Problem problem;
  private final double elasticity;
  private final double[] work;
  private double allWork;

  private PriceSimulation(Problem problem, double elasticity) {
    if (!(elasticity > 0)) {
      throw new BadInputException(
          "elasticity is " + elasticity + "; it must be above 0, such as 1.");
    }
    this.problem = problem;
    this.elasticity = elasticity;
    this.work = new double[problem.types()];
  }

  /**
   * Lets the users choose.
   *
   * @param elasticity above 0: the smaller, the more prices move. Infinite for fixed prices.
   * @param deadline users avoid a machine that would finish their task after this, or after the
   *     task's own deadline; infinite for none
   */
  public static Timetable run(Problem problem, double elasticity, double deadline) {
    PriceSimulation market = new PriceSimulation(problem, elasticity);
    PartialSchedule partial = new PartialSchedule(problem);
    for (int task = 0; task < problem.tasks(); task++) {
      int user = task;
      int type =
          market.choose(
              task,
              deadline,
              option -> partial.completion(user, option),
              option -> problem.timeOnType(user, option));
      partial.place(task, type);
    }
    return new Timetable(
        problem, partial.schedule(), machine -> market.price(problem.typeOf(machine)));
  }

  /**
   * Likewise where tasks share machines. Users come by release time, parents first. A type offers
   * its machine with the least work ahead, which starts its tasks in turn as it has room. A task's
   * work is its time times its {@link Requests#share}.
   */
  public static Timetable run(Workload workload, double elasticity, Goal goal) {
    Problem problem = workload.problem();
    if (workload.isPlain() && goal.billingPeriod() == 0) {
      return run(problem, elasticity, goal.deadline());
    }
    PriceSimulation market = new PriceSimulation(problem, elasticity);
    TimelineBuilder builder = new TimelineBuilder(workload);
    double[] lastStart = new double[problem.machines()];
    double[] bookedUntil = new double[problem.machines()];
    Arrays.setAll(bookedUntil, workload::opens);
    IntComparator byWork =
        (a, b) ->
            bookedUntil[a] == bookedUntil[b]
                ? Integer.compare(a, b)
                : Double.compare(bookedUntil[a], bookedUntil[b]);
    IntHeapPriorityQueue[] offers = new IntHeapPriorityQueue[problem.types()];
    Arrays.setAll(
        offers, type -> new IntHeapPriorityQueue(problem.machinesOf(type).clone(), byWork));
    double[] start = new double[problem.types()];
    for (int task : ListScheduling.parentsFirst(workload, ListScheduling.releases(workload))) {
      for (int type = 0; type < start.length; type++) {
        int machine = offers[type].firstInt();
        start[type] = builder.earliestFrom(task, machine, lastStart[machine]);
      }
      IntToDoubleFunction work =
          type -> problem.timeOnType(task, type) * workload.requests().share(task, type);
      int type =
          market.choose(
              task,
              goal.deadline(),
              option -> start[option] + problem.timeOnType(task, option),
              work);
      int machine = offers[type].firstInt();
      builder.place(task, machine, start[type]);
      lastStart[machine] = start[type];
      bookedUntil[machine] = Math.max(bookedUntil[machine], start[type]) + work.applyAsDouble(type);
      offers[type].changed();
    }
    return new Timetable(
        workload,
        builder.build(),
        goal.billingPeriod(),
        machine -> market.price(problem.typeOf(machine)));
  }

  /**
   * Books the task on the cheapest type that is in time, the sooner of two that tie; or else on the
   * soonest of all. Both functions take a type.
   */
  private int choose(
      int task, double deadline, IntToDoubleFunction endOn, IntToDoubleFunction workOn) {
    int best = 0;
    for (int type = 1; type < work.length; type++) {
      best = endOn.applyAsDouble(type) < endOn.applyAsDouble(best) ? type : best;
    }
    double lowest = price(best) * workOn.applyAsDouble(best);
    for (int type = 0; type < work.length; type++) {
      double end = endOn.applyAsDouble(type);
      if (Double.isFinite(end)
          && !Deadlines.isLate(end, Math.min(deadline, problem.deadline(task)))) {
        double cost = price(type) * workOn.applyAsDouble(type);
        if (cost < lowest || (cost == lowest && end < endOn.applyAsDouble(best))) {
          best = type;
          lowest = cost;
        }
      }
    }
    work[best] += workOn.applyAsDouble(best);
    allWork += workOn.applyAsDouble(best);
    return best;
  }

  private double price(int type) {
    double meanLoad = work[type] / problem.machinesOf(type).length;
    double excess = allWork == 0 ? 0 : meanLoad / (allWork / problem.machines()) - 1;
    return problem.priceOfType(type)
        * StrictMath.exp(Math.max(-WIDEST_SWING, Math.min(WIDEST_SWING, excess / elasticity)));
  }
}
