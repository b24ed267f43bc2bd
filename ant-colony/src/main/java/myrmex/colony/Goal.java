package myrmex.colony;

/** What a search makes small, with the bound on it and the prices that prove that bound. */
sealed interface Goal permits Goal.Makespan, CostGoal {
  double value(Schedule schedule);

  double bound();

  /** What a unit of each type's time is worth. */
  double[] prices();

  /** No task in a schedule better than {@code start} takes longer than this. */
  double cap(Schedule start);

  /** A load that good schedules come close to on the busiest machines. */
  double horizon();

  /** The shortest schedule. */
  record Makespan(Prices proof) implements Goal {
    @Override
    public double value(Schedule schedule) {
      return schedule.makespan();
    }

    @Override
    public double bound() {
      return proof.lowerBound();
    }

    @Override
    public double[] prices() {
      return proof.ofEachType();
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
