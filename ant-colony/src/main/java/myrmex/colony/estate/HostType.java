package myrmex.colony.estate;

import java.io.Serializable;

/**
 * Hosts that are alike.
 *
 * @param capacity of each metric that is packed
 * @param cost of having one switched on, in money or watts; above 0
 */
public record HostType(String name, int count, double[] capacity, double cost)
    implements Serializable {
  /** A count that is no limit. */
  public static final int UNLIMITED = Integer.MAX_VALUE;
}
