package myrmex.gpu.packing;

import java.util.Arrays;

/**
 * One generation of packing ants, which look for a placement on a set of hosts without overload. A
 * cost is overload times its price, which starts at {@link #BASE_PRICE} in each dimension of each
 * host. The limits are one more dimension of a host.
 *
 * @param typeOf each host's place in {@link Weights#capacities}
 * @param seed with an ant's number, it decides all that the ant draws
 * @param breach the overload as which each series past a limit counts; above 0
 */
public record PackGeneration(
    int[] typeOf,
    int ants,
    long seed,
    int breach,
    Construction construction,
    Annealing annealing,
    MoveLimit moveLimit) {
  /** In place of a host. */
  public static final int NONE = -1;

  public static final int BASE_PRICE = 16;

  /** The most exchanges that an ant weighs in one step. */
  public static final int WIDTH = 32;

  /** A chance in {@link Construction#redo} that is certain. */
  public static final int ALWAYS = 1 << 16;

  /** In {@link Construction#redo}, for a series that never leaves its start. */
  public static final int PINNED = -1;

  /**
   * The forward pass puts each series on its {@code start}. Those with none, and others by their
   * chance of {@code redo}, then go where they add the least cost. The backward pass retraces all
   * from the last, and moves each whose move lowers the cost.
   */
  public record Construction(int[] start, int[] redo, boolean backward) {}

  /**
   * A step weighs exchanges for one overloaded host, and applies the best if that costs less than
   * the temperature times an exponential draw. If not, now and then, the prices of its overloaded
   * dimensions go up by {@code rise}.
   *
   * @param steps at most 2^24
   * @param temperature a cost below 2^32, which moves evenly to the last one
   * @param lanes how many exchanges a step weighs, up to {@link #WIDTH}. With fewer it is less
   *     greedy.
   */
  public record Annealing(int steps, long temperature, long lastTemperature, int rise, int lanes) {}

  /**
   * Limits the moves from a running placement. A series may stand for several VMs, each of which is
   * away if the series is not on that VM's {@code home}. No exchange raises the number that are
   * away above {@code mostAway}.
   *
   * @param firstVm of each series, and then the number of VMs
   * @param home {@link #NONE} for a VM that is away on every host
   * @param awayCost of each VM
   */
  public record MoveLimit(int[] firstVm, int[] home, int[] awayCost, int mostAway) {
    /** For series of which none is running. */
    public static MoveLimit none(int series) {
      return new MoveLimit(new int[series + 1], new int[0], new int[0], 0);
    }
  }

  int hosts() {
    return typeOf.length;
  }

  /** The most series on one host, which leaves room for all. */
  int room() {
    int[] count = new int[hosts()];
    for (int host : construction.start) {
      if (host != NONE) {
        count[host]++;
      }
    }
    return Math.max(Arrays.stream(count).max().orElseThrow(), construction.start.length / hosts())
        + WIDTH;
  }
}
