package myrmex.colony.graph;

/**
 * What one ant, or one try of the exact search, may spend: so many steps, and no time past the end
 * of a timed round. A step is about one move evaluated.
 */
final class Allowance {
  /** The clock is read once in this many steps. */
  private static final int STEPS_PER_LOOK = 2048;

  private final long steps;
  private final Deadline deadline;
  private long spent;
  private long nextLook;
  private boolean late;

  /** When a round ends by the clock, or by an interrupt of the thread that runs it. */
  record Deadline(long began, long nanos, Thread owner) {
    double seconds() {
      return (System.nanoTime() - began) / 1e9;
    }

    long nanosLeft() {
      return nanos - (System.nanoTime() - began);
    }

    boolean hasPassed() {
      return nanosLeft() <= 0 || owner.isInterrupted();
    }
  }

  Allowance(long steps, Deadline deadline) {
    this.steps = steps;
    this.deadline = deadline;
  }

  void spend(long more) {
    spent += more;
  }

  long spent() {
    return spent;
  }

  long left() {
    return steps - spent;
  }

  boolean isLate() {
    if (spent >= nextLook) {
      nextLook = spent + STEPS_PER_LOOK;
      late = deadline.hasPassed();
    }
    return late;
  }

  boolean isUsedUp() {
    return spent >= steps || isLate();
  }
}
