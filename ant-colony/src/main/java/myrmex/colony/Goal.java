package myrmex.colony;

import java.io.Serializable;

/**
 * What a timeline should make small, and how its VMs are paid for.
 *
 * @param deadline by when all tasks must have ended; infinite unless the objective is the cost
 * @param billingPeriod a VM is paid from its first start to its last end, in whole periods of this
 *     length. With 0 it is paid only while it runs a task.
 */
public record Goal(Objective objective, double deadline, double billingPeriod)
    implements Serializable {
  public static final Goal MAKESPAN = new Goal(Objective.MAKESPAN, Double.POSITIVE_INFINITY, 0);

  /** The figure to make small. */
  public enum Objective {
    MAKESPAN,
    COST,
    MEAN_WAIT
  }

  /** That figure of a timeline. It does not tell whether the deadline is met. */
  public double value(Workload workload, Timeline timeline) {
    return switch (objective) {
      case MAKESPAN -> timeline.makespan(workload);
      case COST -> Bill.of(workload, timeline, billingPeriod).total();
      case MEAN_WAIT -> timeline.meanWait(workload);
    };
  }
}
