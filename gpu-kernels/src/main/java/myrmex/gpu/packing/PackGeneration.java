package myrmex.gpu.packing;

import java.util.Arrays;

/**
 * One generation of packing ants, which look for a placement on so many hosts without overload. A
 * cost is overload times its price, which starts at {@link #BASE_PRICE} in each dimension of each
 * host.
 *
 * @param seed with an ant's number, it decides all that the ant draws
 */
public record PackGeneration(
    int hosts,
    int ants,
    long seed,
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
   * Limits the moves from a running placement. A series is away if it is not on its {@code home}
   * host. Each such series costs {@code awayCost}, and no exchange raises their number above {@code
   * mostAway}.
   *
   * @param home {@link #NONE} for a series that has none, and {@link #CLOSED} for one that is away
   *     on every host
   */
  public record MoveLimit(int[] home, int mostAway, long awayCost) {
    public static final int CLOSED = -2;
  }

  /** The most series on one host, which leaves room for all. */
  int room() {
    int[] count = new int[hosts];
    Arrays.stream(construction.start).filter(host -> host != NONE).forEach(host -> count[host]++);
    return Math.max(Arrays.stream(count).max().orElseThrow(), construction.start.length / hosts)
        + WIDTH;
  }
}
