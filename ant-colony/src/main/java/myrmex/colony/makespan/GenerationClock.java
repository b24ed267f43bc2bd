package myrmex.colony.makespan;

import myrmex.colony.search.Round;

/**
 * Divides a round into generations. The first ones of a search are short, so that a good schedule
 * comes early and the speed of the hardware is known; later ones are as long as the budget allows.
 */
final class GenerationClock {
  /**
   * The lengths of a local search's generations. They are steps for each proposal in annealing, and
   * for each task in an auction.
   *
   * @param fewestAnts in a generation, where the hardware decides
   * @param generations how many a whole search has, if each can then be of a useful length
   */
  private record Lengths(
      int fewestAnts, double generations, double first, double shortest, double longest) {}

  private static final Lengths ANNEALING = new Lengths(8, 60, 2, 25, Double.POSITIVE_INFINITY);
  private static final Lengths AUCTION = new Lengths(1, 16, 20, 60, 2000);

  /** The most steps that an ant takes against the clock before its speed is known. */
  private static final double LONGEST_UNTIMED = 50_000;

  /** A generation is brief below this share of the usual time. */
  private static final double BRIEF = 0.3;

  /** A round with less time than this left may end. */
  private static final double SLACK_NANOS = 20e6;

  private final Round round;
  private final Lengths lengths;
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
  GenerationClock(Round round, LocalSearch localSearch, int width) {
    this.round = round;
    this.lengths = localSearch == LocalSearch.AUCTION ? AUCTION : ANNEALING;
    this.ants = antsFor(width);
  }

  private int antsFor(int width) {
    return round.ants() == 0 ? (lengths.fewestAnts() + width - 1) / width * width : round.ants();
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

  /** When a timed round ends, by {@link System#nanoTime}. */
  long deadlineNanos() {
    return started + round.nanos();
  }

  int ants() {
    return ants;
  }

  long stepsTaken() {
    return stepsTaken;
  }

  /**
   * Whether the generation that has just run only timed the hardware, or filled the end of a round.
   * Its ants had too few steps for their results to judge their parameters by.
   */
  boolean wasBrief() {
    return round.isTimed()
        && System.nanoTime() - lastStarted
            < BRIEF * round.nanos() * round.rounds() / lengths.generations();
  }

  /** How far the whole search has come, from 0 to 1. */
  double progress() {
    double within =
        round.isTimed()
            ? (System.nanoTime() - started) / (double) round.nanos()
            : stepsPerAnt / (double) round.steps();
    return (round.number() + Math.min(1, within)) / round.rounds();
  }

  /**
   * How many steps each ant of the next generation takes; 0 if the round is over.
   *
   * @param generation how many generations the search has had
   * @param size how many moves annealing draws from, or how many tasks an auction has
   */
  long next(int generation, int size) {
    long now = System.nanoTime();
    if (lastLength > 0) {
      double took = (double) (now - lastStarted);
      nanosPerStep = took / lastLength;
      shortestNanos = Math.min(shortestNanos, took);
    }
    lastStarted = now;
    double shortest = lengths.first() * size;
    double warmingUp = Math.scalb(shortest, Math.min(generation, 40));
    double left = round.steps() - stepsPerAnt;
    double whole = (double) round.steps() * round.rounds();
    if (round.isTimed()) {
      double nanosLeft = round.nanos() - (now - started);
      if (lastLength == 0) {
        left = whole = Math.min(shortest, LONGEST_UNTIMED);
      } else if (nanosLeft < shortestNanos) {
        return 0;
      } else {
        // A step's cost is known only from a generation of like length.
        warmingUp = Math.min(warmingUp, 8.0 * lastLength);
        left = nanosLeft / nanosPerStep;
        whole = (double) round.nanos() * round.rounds() / nanosPerStep;
      }
    }
    double usual =
        Math.max(
            lengths.shortest() * size,
            Math.min(lengths.longest() * size, whole / lengths.generations()));
    double length = Math.min(warmingUp, usual);
    lastLength = (long) (left < 1.5 * length ? left : length);
    stepsPerAnt += lastLength;
    stepsTaken += lastLength * ants;
    return lastLength;
  }
}
