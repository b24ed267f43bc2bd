package myrmex.queue.policy;

/** A job that holds its cores, and since when. */
public record RunningJob(Job job, double startS) implements Comparable<RunningJob> {
  /** How long it may still run. One that has outrun its request is expected to end in a second. */
  public double requestLeftS(double nowS) {
    return Math.max(1, startS + job.requestS() - nowS);
  }

  /** By the ends of their requests, which tells nothing of their run times. */
  @Override
  public int compareTo(RunningJob other) {
    int order = Double.compare(startS + job.requestS(), other.startS + other.job.requestS());
    return order != 0 ? order : job.compareTo(other.job);
  }
}
