package myrmex.queue.policy;

/** A job that holds its cores, and since when. */
public record RunningJob(Job job, double startS) {
  /** How long it may still run. One that has outrun its request is expected to end in a second. */
  public double requestLeftS(double nowS) {
    return Math.max(1, startS + job.requestS() - nowS);
  }
}
