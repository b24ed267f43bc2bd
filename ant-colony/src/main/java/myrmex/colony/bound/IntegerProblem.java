package myrmex.colony.bound;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.LowerBound.Source;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.TimeGrid;

/**
 * A problem in whole numbers, for the exact search. Times on a grid stay exact. Others are rounded
 * down to 43 bits of the makespan, so that a bound on this problem holds for the given one too.
 */
public final class IntegerProblem {
  private final Problem problem;
  private final TimeGrid grid;
  private final boolean onGrid;

  /** Off the grid, a unit is 2 to this power. */
  private final int exponent;

  /** The problem's machine for each of the instance's, and the other way round. */
  private final int[] machine;

  private final int[] number;
  private final Instance instance;

  /** No time above {@code cap} is of use, and none up to it is off the grid. */
  public IntegerProblem(Problem problem, TimeGrid grid, double cap) {
    this.problem = problem;
    this.grid = grid;
    this.onGrid = grid.spans(cap, Instance.LONGEST);
    this.exponent = Math.getExponent(cap) + 1 - Long.numberOfTrailingZeros(Instance.LONGEST);
    int types = problem.types();
    this.machine =
        IntStream.range(0, types).flatMap(type -> IntStream.of(problem.machinesOf(type))).toArray();
    this.number = new int[machine.length];
    IntStream.range(0, machine.length).forEach(j -> number[machine[j]] = j);
    long[][] time = new long[types][problem.tasks()];
    for (int type = 0; type < types; type++) {
      for (int task = 0; task < problem.tasks(); task++) {
        double its = problem.timeOnType(task, type);
        time[type][task] = its <= cap ? units(its) : Instance.NEVER;
      }
    }
    this.instance =
        new Instance(
            IntStream.range(0, types).map(type -> problem.machinesOf(type).length).toArray(), time);
  }

  /** Nearer to 0, a unit would be too small for a double. */
  public static boolean canHold(double cap) {
    return cap >= Double.MIN_NORMAL * Instance.LONGEST;
  }

  public Instance instance() {
    return instance;
  }

  private long units(double time) {
    return onGrid ? grid.units(time) : (long) Math.scalb(time, -exponent);
  }

  public double time(long units) {
    return onGrid ? grid.time(units) : Math.scalb((double) units, exponent);
  }

  public int[] assignmentOf(Schedule schedule) {
    return Arrays.stream(schedule.assignment()).map(j -> number[j]).toArray();
  }

  public Schedule scheduleOf(int[] assignment) {
    return Schedule.evaluate(problem, Arrays.stream(assignment).map(j -> machine[j]).toArray());
  }

  public Bounds boundsOf(LowerBound bound, Schedule best) {
    int[] assignment = assignmentOf(best);
    return new Bounds(
        units(bound.value()),
        units(bound.certified()),
        new long[0],
        instance.makespan(assignment),
        assignment);
  }

  /**
   * {@code known}, raised to the bounds that were found. Where the bracket has closed, the bound is
   * the best schedule's makespan, to within rounding. Whole times have exact sums, so they get no
   * such allowance.
   */
  public LowerBound raise(LowerBound known, Bounds found, Schedule best) {
    boolean priced = found.taskPrices().length > 0;
    Source source = known.source();
    if (found.lower() > units(known.value())) {
      source = priced && found.certified() == found.lower() ? Source.TASK_PRICES : Source.SEARCH;
    }
    double value = Math.max(known.value(), time(found.lower()));
    return new LowerBound(
        found.lower() >= found.upper() && !grid.isWhole() ? best.makespan() : value,
        source,
        priced ? time(found.certified()) : known.certified(),
        priced ? Arrays.stream(found.taskPrices()).boxed().toList() : known.taskPrices());
  }
}
