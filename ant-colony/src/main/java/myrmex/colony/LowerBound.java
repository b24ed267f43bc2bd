package myrmex.colony;

import java.util.List;
import java.util.Locale;

/**
 * A makespan that no schedule beats, and the part of its proof that others can check.
 *
 * @param certified the highest bound that has a certificate. It equals {@code value}, unless a
 *     complete search proves that.
 * @param taskPrices the certificate, with a price for each task; empty where the machine prices
 *     prove {@code certified}. Let each machine take the most valuable set of tasks that it can end
 *     before that time. Together they still collect less than the sum of all prices, so some task
 *     is left over.
 */
public record LowerBound(double value, Source source, double certified, List<Long> taskPrices) {
  /** What proves a bound. */
  public enum Source {
    /** The dual solution of the linear programme: a price for each machine. */
    PRICES,
    /** One task's time on its fastest machine. */
    LONGEST_TASK,
    /** The {@link LowerBound#taskPrices}. */
    TASK_PRICES,
    /** A price for each size of request, against the most valuable filling of each type of VM. */
    FILLINGS,
    /** A chain of tasks that wait for each other, with their release times and transfers. */
    CRITICAL_PATH,
    /** The work that must be done within some span of time, against what the VMs can do in it. */
    WORK,
    /** A complete search, which leaves no short certificate. */
    SEARCH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
