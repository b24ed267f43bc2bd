package myrmex.colony.lp;

import myrmex.colony.Schedule;

/** What a search minimises, with a lower bound on it and the prices that prove that bound. */
public sealed interface Objective permits Objective.Makespan, CostObjective {
  double value(Schedule schedule);

  double bound();

  /** What a unit of each type's time is worth. */
  double[] prices();

  /** No task takes longer than this in a schedule that is better than {@code start}. */
  double cap(Schedule start);

  /** About the load of the busiest machines in a good schedule. */
  double horizon();

  /** The time at which the last machine finishes. */
  record Makespan(MachinePrices dual) implements Objective {
    @Override
    public double value(Schedule schedule) {
      return schedule.makespan();
    }

    @Override
    public double bound() {
      return dual.lowerBound();
    }

    @Override
    public double[] prices() {
      return dual.ofEachType();
    }

    @Override
    public double cap(Schedule start) {
      return start.makespan();
    }

    @Override
    public double horizon() {
      return bound();
    }
  }
}
