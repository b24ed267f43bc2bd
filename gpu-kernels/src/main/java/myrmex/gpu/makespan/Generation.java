package myrmex.gpu.makespan;

import java.util.List;

/**
 * The input of one generation of ants. Each ant lowers the energy
 *
 * <pre>{@code
 * (sum of cost[pair] << costShift) + sum of surcharge[j] * max(0, load[j] - target)
 * }</pre>
 *
 * and returns the schedule with the lowest score that it met on the way.
 *
 * @param seed with an ant's number, the key to all its random draws
 * @param ants how many ants run
 * @param keep how many of the best are returned
 * @param construction how an ant builds its first schedule
 * @param costs of choices and of overload
 * @param search how an ant then improves its schedule
 */
public record Generation(
    long seed, int ants, int keep, Construction construction, Costs costs, LocalSearch search) {

  /** The value 1 of every fraction and temperature here, which are fixed-point numbers. */
  public static final int ONE = 1 << 16;

  /**
   * The forward and the backward pass.
   *
   * @param guides good schedules, at least one; ant {@code a} follows number {@code a % size}
   * @param redo the fraction of tasks that an ant decides anew, not following its guide
   * @param trailBias what each pair's trail takes off its cost in the forward pass
   * @param temperature the scale of the noise in the forward pass, in units of cost
   * @param backward whether the ant retraces its path and decides each task again
   */
  public record Construction(
      List<int[]> guides, int redo, int[] trailBias, long temperature, boolean backward) {}

  /**
   * The prices of choices and of overload.
   *
   * @param cost each pair's cost, from 0 to 2^30
   * @param costShift brings a cost to the scale of surcharge times time, where it is below 2^56
   * @param target the load above which a machine's surcharge is due
   * @param surcharge each machine's surcharge at the start, up to {@link #HIGHEST_SURCHARGE}
   * @param rise the fraction by which a surcharge rises after a sweep that ends over the target
   * @param fall the fraction by which it falls otherwise, down to an eighth of its start
   * @param rate empty if the score is the makespan. Otherwise the target is a deadline, and the
   *     score is the sum of rate times load over the machines, or {@link #LATE} plus the makespan
   *     for a schedule that misses it. The rates must sum to at most 2^30.
   */
  public record Costs(
      int[] cost, int costShift, long target, int[] surcharge, int rise, int fall, int[] rate) {
    public static final long LATE = 1L << 62;
    public static final int HIGHEST_SURCHARGE = 1 << 26;
  }

  /** How an ant improves its schedule. */
  public sealed interface LocalSearch permits Annealing, Auction {
    /** How much work each ant does. */
    long steps();
  }

  /**
   * Simulated annealing. A step draws a pair from {@code proposals} and weighs moving its task
   * there, alone or with a refill: a second task that moves into the machine that the first one
   * left.
   *
   * @param proposals pairs, grouped by machine; a pair listed twice is drawn twice as often
   * @param firstProposal where each machine's group starts; a machine that any pair has needs at
   *     least {@link #REFILLS} proposals
   * @param steps how many moves each ant weighs
   * @param sweep how many steps pass between changes of temperature and surcharges
   * @param temperature at the start, in units of cost, below 2^32
   * @param cooling what the temperature is multiplied by after each sweep, as a fraction of 2^30
   */
  public record Annealing(
      int[] proposals, int[] firstProposal, long steps, int sweep, long temperature, int cooling)
      implements LocalSearch {
    /** How many neighbouring proposals a step tries as refills. */
    public static final int REFILLS = 4;
  }
}
