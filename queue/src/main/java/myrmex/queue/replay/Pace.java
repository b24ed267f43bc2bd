package myrmex.queue.replay;

/**
 * The log's clock under another load: the time between any two arrivals is divided by it.
 *
 * @param originS the time that stays as it is
 */
record Pace(double originS, double load) {
  double of(double loggedS) {
    return load == 1 ? loggedS : originS + Math.rint((loggedS - originS) / load);
  }

  /** The inverse, but for rounding. */
  double logged(double timeS) {
    return originS + (timeS - originS) * load;
  }
}
