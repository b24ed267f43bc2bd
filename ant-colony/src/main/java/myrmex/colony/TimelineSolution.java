package myrmex.colony;

import java.util.List;
import java.util.Optional;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.rounds.TimelineSearch;
import myrmex.colony.search.Progress;
import myrmex.colony.timeline.Bound;
import org.jspecify.annotations.Nullable;

/** A timeline, the proof of how good it is, and what it took to find. */
public final class TimelineSolution {
  private final Workload workload;
  private final Goal goal;
  private final Bound bound;
  private final Bound makespanBound;
  private final Progress progress;
  private final @Nullable Solution assignment;
  private final @Nullable Timeline timeline;
  private @Nullable Timetable timetable;

  /** Without a timeline, each machine runs the tasks of the assignment in turn. */
  TimelineSolution(
      Workload workload,
      Goal goal,
      @Nullable Timeline timeline,
      Bound bound,
      Bound makespanBound,
      Progress progress,
      @Nullable Solution assignment) {
    this.workload = workload;
    this.goal = goal;
    this.timeline = timeline;
    this.bound = bound;
    this.makespanBound = makespanBound;
    this.progress = progress;
    this.assignment = assignment;
  }

  /** With another timeline that is at least as good, which took this much longer to find. */
  TimelineSolution with(Timeline other, double seconds) {
    Progress after = progress.after(seconds).reached(goal.value(workload, other));
    return new TimelineSolution(workload, goal, other, bound, makespanBound, after, assignment);
  }

  public Workload workload() {
    return workload;
  }

  /** What was made small. A listener hears of the makespan for as long as a deadline is missed. */
  public Goal goal() {
    return goal;
  }

  /** Each task's machine and start. */
  public Timeline timeline() {
    return timeline != null ? timeline : timetable().timeline();
  }

  /** The timeline with its ends, its lateness and its money. */
  public synchronized Timetable timetable() {
    if (timetable == null) {
      timetable =
          timeline != null
              ? Timetable.of(workload, timeline, goal.billingPeriod())
              : Timetable.of(workload, assignment().orElseThrow().schedule(), goal.billingPeriod());
    }
    return timetable;
  }

  /** Min-min's timeline of the same workload, to compare with. Each call makes it anew. */
  public Timetable minMin() {
    if (timeline == null
        && assignment != null
        && assignment.minMin().equals(assignment.schedule())) {
      return timetable();
    }
    return assignment != null
        ? Timetable.of(workload, assignment.minMin(), goal.billingPeriod())
        : Timetable.of(
            workload, ListScheduling.of(workload, Algorithm.MIN_MIN), goal.billingPeriod());
  }

  /** The makespan, the cost or the mean wait, as the goal says. */
  public double value() {
    if (timeline != null) {
      return goal.value(workload, timeline);
    }
    Solution solution = assignment().orElseThrow();
    return solution.isForCost() ? solution.schedule().cost() : solution.makespan();
  }

  /** No timeline that meets the goal's deadline has a smaller {@link #value}. */
  public double bound() {
    return settled(bound, value());
  }

  /** What proves {@link #bound}. */
  public LowerBound.Source boundSource() {
    return bound.source();
  }

  /** {@code value / bound - 1}. It is infinite for a value above a bound of 0. */
  public double gap() {
    return Solution.gap(value(), bound());
  }

  public double makespan() {
    return timeline != null ? timeline.makespan(workload) : assignment().orElseThrow().makespan();
  }

  /** No timeline ends sooner, whatever its goal. */
  public double makespanBound() {
    return settled(makespanBound, makespan());
  }

  /** What proves {@link #makespanBound}. */
  public LowerBound.Source makespanBoundSource() {
    return makespanBound.source();
  }

  public double makespanGap() {
    return Solution.gap(makespan(), makespanBound());
  }

  /** A bound is lowered to allow for rounding, so one that is this near has been met. */
  private double settled(Bound proven, double value) {
    boolean met = Math.abs(value - proven.value()) <= TimelineSearch.ROUNDING * value;
    return timeline != null && met ? value : proven.value();
  }

  /**
   * For a workload that is no more than its {@link Problem}: the solution of that, with the prices
   * that prove the bound.
   */
  public Optional<Solution> assignment() {
    return Optional.ofNullable(assignment);
  }

  /** How the value fell over time. */
  public List<Improvement> history() {
    return progress.history();
  }

  /** What the ants ran on. It starts with {@code cpu} or {@code gpu}. */
  public String device() {
    return progress.device();
  }

  /** Wall time for the first timeline, the bound and all rounds, without the start-up of jobs. */
  public double searchSeconds() {
    return progress.seconds();
  }

  /** The steps of all ants in the rounds. */
  public long steps() {
    return progress.steps();
  }

  /** How many rounds have run. A search ends early once its gap is proven. */
  public int rounds() {
    return progress.rounds();
  }
}
