package myrmex.learning.room;

/** A part of a job on its server. Its length and measured utilisation are hidden from policies. */
public final class Placement {
  private final Arrival arrival;
  private final JobPart part;
  private final int server;
  private final int start;
  private double utilisation;

  Placement(Arrival arrival, JobPart part, int server, int start) {
    this.arrival = arrival;
    this.part = part;
    this.server = server;
    this.start = start;
    this.utilisation = part.expectedUtilisation();
  }

  public JobPart part() {
    return part;
  }

  public int server() {
    return server;
  }

  public int steps() {
    return arrival.steps();
  }

  /** The first step in which it no longer runs. */
  public int end() {
    return start + arrival.steps();
  }

  /** As last measured; until then, as expected. */
  double utilisation() {
    return utilisation;
  }

  void measure(UtilisationDrift drift, int step) {
    utilisation =
        drift.utilisation(arrival.job(), Math.max(0, arrival.job().steps() - (end() - step)));
  }
}
