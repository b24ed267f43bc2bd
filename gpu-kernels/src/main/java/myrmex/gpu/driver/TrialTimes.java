package myrmex.gpu.driver;

/**
 * What a {@link Trial} measured, in nanoseconds for the same work per ant.
 *
 * @param twinNanos for one ant on one thread
 * @param aloneNanos for one ant on the GPU
 * @param fullNanos for {@code width} ants on the GPU
 */
record TrialTimes(double twinNanos, double aloneNanos, double fullNanos, int width) {
  /**
   * The GPU's time for a generation, over that of so many threads.
   *
   * @param ants 0 if each device gets as many as fill it; times are then for each ant
   */
  double slowdown(int threads, int ants) {
    if (ants == 0) {
      return (fullNanos / width) / (twinNanos / threads);
    }
    int rest = ants % width;
    int waves = ants / width;
    double last = rest == 0 ? 0 : aloneNanos + (fullNanos - aloneNanos) * (rest - 1) / (width - 1);
    return (waves * fullNanos + last) / (Math.ceil(ants / (double) threads) * twinNanos);
  }
}
