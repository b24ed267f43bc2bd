package myrmex.colony.shared;

import myrmex.colony.search.Round;

/** How a round is divided into generations. Under a budget in time it follows the speed so far. */
final class Pacing {
  /** Until a generation has been timed. */
  private static final double FIRST_NANOS_PER_STEP = 300;

  /** Turning the last orders into a timeline takes about this long for each task. */
  private static final long CLOSING_NANOS_PER_TASK = 400;

  private final Round round;
  private final long started;
  private final long nanos;
  private double nanosPerStep;
  private long generationStarted;

  /** Of all ants together. */
  private long taken;

  Pacing(Round round, long startedNanos, int tasks) {
    this.round = round;
    started = startedNanos;
    nanos = round.nanos() - Math.min(round.nanos() / 4, CLOSING_NANOS_PER_TASK * tasks);
  }

  /**
   * The steps of each of so many ants, of which {@code width} run at once; 0 if the round is over.
   */
  long next(long wanted, int ants, int width) {
    generationStarted = System.nanoTime();
    if (!round.isTimed()) {
      return (long) Math.min((double) wanted, Math.ceil((allSteps() - (double) taken) / ants));
    }
    if (nanosPerStep == 0) {
      nanosPerStep = FIRST_NANOS_PER_STEP * Math.ceil((double) ants / width);
    }
    double fit = (double) (deadlineNanos() - generationStarted) / nanosPerStep;
    // Less than this would go into setting out.
    return fit < wanted / 3.0 && taken > 0 ? 0 : (long) Math.max(1, Math.min((double) wanted, fit));
  }

  private double allSteps() {
    return (double) round.steps() * round.ants();
  }

  /** A generation that emptied the pool ended early, and says nothing about the speed. */
  void took(long steps, int ants, boolean endedEarly) {
    taken += steps * ants;
    if (!endedEarly) {
      nanosPerStep = (double) (System.nanoTime() - generationStarted) / steps;
    }
  }

  /** Forgets the speed, because another device has taken over. */
  void restart() {
    nanosPerStep = 0;
  }

  long deadlineNanos() {
    return started + nanos;
  }

  /** The share of the round that is over. */
  double spent() {
    return round.isTimed() ? (double) (System.nanoTime() - started) / nanos : taken / allSteps();
  }

  long steps() {
    return taken;
  }

  double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }
}
