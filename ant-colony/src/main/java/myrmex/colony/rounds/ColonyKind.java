package myrmex.colony.rounds;

import myrmex.colony.Goal;
import myrmex.colony.Workload;
import myrmex.colony.arrival.ArrivalColony;
import myrmex.colony.graph.GraphColony;
import myrmex.colony.rental.RentalColony;
import myrmex.colony.shared.SharedColony;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;

/** The colonies that search for timelines, and which of them takes a workload. */
public enum ColonyKind {
  SHARED("the makespan of shared VMs"),
  GRAPH("tasks with dependencies"),
  ARRIVAL("the mean wait"),
  RENTAL("the cost of shared or rented VMs");

  private final String subject;

  ColonyKind(String subject) {
    this.subject = subject;
  }

  public static ColonyKind of(Workload workload, Goal goal) {
    return switch (goal.objective()) {
      case COST -> RENTAL;
      case MEAN_WAIT -> ARRIVAL;
      case MAKESPAN -> workload.hasDependencies() ? GRAPH : SHARED;
    };
  }

  /** Whether a choice of a machine for each task is all that there is to find, so none is used. */
  public static boolean isAssignment(Workload workload, Goal goal) {
    return switch (goal.objective()) {
      case COST -> goal.billingPeriod() == 0 && workload.isPlain();
      case MEAN_WAIT -> false;
      case MAKESPAN -> workload.isPlain();
    };
  }

  /** Makes the first timeline and the bound. */
  public Colony create(Workload workload, Goal goal, Tactics tactics) {
    return switch (this) {
      case SHARED -> new SharedColony(workload, tactics);
      case GRAPH -> new GraphColony(workload, tactics);
      case ARRIVAL -> new ArrivalColony(workload, tactics);
      case RENTAL -> new RentalColony(workload, goal, tactics);
    };
  }

  public boolean hasKernel() {
    return this == SHARED;
  }

  /** Refuses a demand for a GPU that this colony cannot meet. */
  public void requireKernel() {
    if (!hasKernel()) {
      throw new BadInputException(
          "the search for " + subject + " runs on the CPU only; leave out --device gpu.");
    }
  }
}
