package myrmex.colony.bound;

/** Gathers small amounts of work, so that inner loops need not call {@link Bracket#spend}. */
final class WorkMeter {
  private static final long BATCH = 40_000;

  private final Bracket bracket;
  private long total;
  private long booked;
  private boolean running = true;

  WorkMeter(Bracket bracket) {
    this.bracket = bracket;
  }

  /** Counts work, during which the bracket may narrow, and returns {@link #running}. */
  boolean add(long work) {
    total += work;
    if (running && total - booked >= BATCH) {
      running = bracket.spend(total - booked);
      booked = total;
    }
    return running();
  }

  /** Whether there is both budget left and a gap to close. */
  boolean running() {
    return running && bracket.lower() < bracket.upper();
  }

  long total() {
    return total;
  }
}
