package myrmex.gpu.driver;

/**
 * Sizes launches from the speed of those before, so that none runs for half a second: a launch
 * cannot be interrupted. It aims at a tenth of that, since the work may get slower on the way.
 */
public final class LaunchSizer {
  static final long TARGET_NANOS = 50_000_000;

  private static final long FIRST_WORK = 64;
  private static final long MOST_WORK = 1L << 30;

  /** A short launch says little about the speed of a much longer one. */
  private static final double MOST_GROWTH = 8;

  private final long first;
  private final long most;
  private double work;

  /** How many blocks the launch had from which the speed is known; 0 before the first. */
  private int measuredBlocks;

  public LaunchSizer() {
    this(FIRST_WORK, MOST_WORK);
  }

  public LaunchSizer(long first, long most) {
    this.first = first;
    this.most = most;
    this.work = (double) first;
  }

  /** The work for each block of the next launch. More blocks than before may have to take turns. */
  public long next(int blocks) {
    if (measuredBlocks > 0 && blocks > measuredBlocks) {
      work = Math.max(Math.min(work, (double) first), work * measuredBlocks / blocks);
    }
    measuredBlocks = blocks;
    return (long) work;
  }

  /**
   * Takes in how long that launch took.
   *
   * @param share the least share of its work that it is known to have done, from 0 to 1. A launch
   *     that ended early is no reason for a longer one.
   */
  public void took(long nanos, double share) {
    double fits = TARGET_NANOS / (double) Math.max(1, nanos);
    work *= fits < 1 ? fits : Math.max(1, Math.min(MOST_GROWTH, fits * share));
    work = Math.max(1, Math.min((double) most, work));
  }
}
