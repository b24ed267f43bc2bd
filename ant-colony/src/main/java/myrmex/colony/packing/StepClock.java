package myrmex.colony.packing;

import myrmex.colony.search.Round;
import myrmex.gpu.packing.PackGeneration;

/**
 * How many steps an island has left. Under a budget in time that is an estimate, from the speed so
 * far.
 */
final class StepClock {
  private static final int FIRST_STEPS = 64;

  private final Round round;
  private final long started;
  private final long tellingSteps;

  /** A budget counts exchanges, and a step of the kernel weighs a whole warp of them. */
  private final long stepsOfRound;

  private long taken;
  private long lastSteps;
  private long lastEnded;
  private double nanosPerStep;

  /** A generation of fewer than {@code tellingSteps} spends most of its time setting out. */
  StepClock(Round round, long startedNanos, long tellingSteps) {
    this.tellingSteps = Math.max(8 * FIRST_STEPS, tellingSteps);
    this.round = round;
    started = startedNanos;
    stepsOfRound = (round.steps() + PackGeneration.WIDTH - 1) / PackGeneration.WIDTH;
    lastEnded = System.nanoTime();
  }

  boolean isTimed() {
    return round.isTimed();
  }

  /** When a timed round ends, as a value of {@link System#nanoTime}. */
  long deadlineNanos() {
    return started + round.nanos();
  }

  /** Forgets the speed under a budget in time, because another device has taken over. */
  void restart() {
    taken = 0;
    lastSteps = 0;
    lastEnded = System.nanoTime();
  }

  /**
   * The most that the next generation may take; 0 if the round is over. It grows at most eightfold,
   * since a short generation says little about the speed of a long one.
   */
  long allowed() {
    if (!isTimed()) {
      return stepsOfRound - taken;
    }
    long nanosLeft = round.nanos() - (System.nanoTime() - started);
    return nanosLeft <= 0
        ? 0
        : taken == 0
            ? FIRST_STEPS
            : Math.min(Math.max(FIRST_STEPS, 8 * lastSteps), (long) (nanosLeft / nanosPerStep));
  }

  /** It is 0 while the speed is unknown. */
  long leftInRound() {
    return Math.max(
        0,
        !isTimed()
            ? stepsOfRound - taken
            : taken == 0 ? 0 : (long) ((deadlineNanos() - System.nanoTime()) / nanosPerStep));
  }

  /** For work other than the ants', which says nothing about their speed. */
  void spent(long steps) {
    taken += isTimed() ? 0 : steps;
    lastEnded = System.nanoTime();
  }

  /** In this round and the later ones; as good as no limit while the speed is unknown. */
  long leftInAll() {
    long later = round.rounds() - 1L - round.number();
    if (!isTimed()) {
      return (long) (stepsOfRound * (later + 1.0)) - taken;
    }
    return lastSteps < tellingSteps
        ? Long.MAX_VALUE
        : (long) ((round.nanos() * (later + 1.0) - (System.nanoTime() - started)) / nanosPerStep);
  }

  /**
   * A generation that ended early says nothing about the speed, and took an unknown few of its
   * steps.
   */
  void took(long steps, boolean whole) {
    long now = System.nanoTime();
    if (whole || taken == 0) {
      nanosPerStep = (double) Math.max(1, now - lastEnded) / steps;
      lastSteps = steps;
    }
    lastEnded = now;
    taken += whole ? steps : 1;
  }
}
