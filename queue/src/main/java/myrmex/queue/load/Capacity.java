package myrmex.queue.load;

import java.util.Locale;

/**
 * How many cores the cluster has. An inferred figure leaves out cores that no job ever used.
 *
 * @param cores if hosts came or went, the mean over the period
 * @param mostCores the most at any one time
 * @param hosts those that ran a job
 */
public record Capacity(long cores, long mostCores, Basis basis, int hosts) {
  public boolean isInferred() {
    return basis == Basis.HOSTS || basis == Basis.PEAK;
  }

  /** Where the figure comes from. */
  public enum Basis {
    GIVEN,
    /** The log's header. */
    STATED,
    /** Each host has the most cores that one job held on it. */
    HOSTS,
    /** The most cores that were busy at once; without hosts, but for 0.5% of the busy time. */
    PEAK;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
