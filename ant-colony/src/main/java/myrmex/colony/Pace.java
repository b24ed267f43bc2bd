package myrmex.colony;

/**
 * Cuts a round into generations. The first ones of a search are short, so that a good schedule
 * comes early and the speed of the hardware is known; later ones are as long as the budget allows.
 */
final class Pace {
  private static final int FEWEST_ANTS = 8;

  /** How many generations a whole search has, if each can then still be of a useful length. */
  private static final double GENERATIONS = 60;

  /** Lengths, in steps for each proposal. */
  private static final double FIRST_LENGTH = 2;

  private static final double USEFUL_LENGTH = 25;

  /** A generation is brief below this share of the usual time. */
  private static final double BRIEF = 0.3;

  /** A round with less time than this left may end. */
  private static final double SLACK_NANOS = 20e6;

  private final Round round;
  private final long started = System.nanoTime();
  private int ants;
  private long stepsTaken;
  private long stepsPerAnt;
  private long lastLength;
  private long lastStarted;
  private double nanosPerStep;
  private double shortestNanos = SLACK_NANOS;

  /**
   * Unless the budget sets their number, there are enough ants to fill the {@code width} of the
   * hardware.
   */
  Pace(Round round, int width) {
    this.round = round;
    this.ants = antsFor(width);
  }

  private int antsFor(int width) {
    return round.ants == 0 ? (FEWEST_ANTS + width - 1) / width * width : round.ants;
  }

  /**
   * Forgets the last generation, which was lost with its device, and that device's speed. The rest
   * of a timed round is sized for hardware of this width.
   */
  void restart(int width) {
    stepsTaken -= lastLength * ants;
    ants = antsFor(width);
    lastLength = 0;
    shortestNanos = SLACK_NANOS;
  }

  boolean isTimed() {
    return round.isTimed();
  }

  int ants() {
    return ants;
  }

  long stepsTaken() {
    return stepsTaken;
  }

  /**
   * Whether the generation that has just run only timed the hardware, or filled the end of a round.
   * Its ants had too few steps for their results to say anything about their settings.
   */
  boolean wasBrief() {
    return round.isTimed()
        && System.nanoTime() - lastStarted < BRIEF * round.nanos * round.rounds / GENERATIONS;
  }

  /** How far the whole search has come, from 0 to 1. */
  double progress() {
    double within =
        round.isTimed()
            ? (System.nanoTime() - started) / (double) round.nanos
            : stepsPerAnt / (double) round.steps;
    return (round.number + Math.min(1, within)) / round.rounds;
  }

  /**
   * How many steps each ant of the next generation takes; 0 if the round is over.
   *
   * @param generation how many generations the search has had
   * @param proposals how many moves the ants draw from
   */
  long next(int generation, int proposals) {
    long now = System.nanoTime();
    if (lastLength > 0) {
      double took = (double) (now - lastStarted);
      nanosPerStep = took / lastLength;
      shortestNanos = Math.min(shortestNanos, took);
    }
    lastStarted = now;
    double shortest = FIRST_LENGTH * proposals;
    double warmingUp = Math.scalb(shortest, Math.min(generation, 40));
    double left = round.steps - stepsPerAnt;
    double whole = (double) round.steps * round.rounds;
    if (round.isTimed()) {
      double nanosLeft = round.nanos - (now - started);
      if (lastLength == 0) {
        left = whole = shortest;
      } else if (nanosLeft < shortestNanos) {
        return 0;
      } else {
        // A step's cost is known only from a generation of like length.
        warmingUp = Math.min(warmingUp, 8.0 * lastLength);
        left = nanosLeft / nanosPerStep;
        whole = (double) round.nanos * round.rounds / nanosPerStep;
      }
    }
    double cruising = Math.max(whole / GENERATIONS, USEFUL_LENGTH * proposals);
    double length = Math.min(warmingUp, cruising);
    lastLength = (long) (left < 1.5 * length ? left : length);
    stepsPerAnt += lastLength;
    stepsTaken += lastLength * ants;
    return lastLength;
  }
}
