package myrmex.queue.policy;

/**
 * All that a policy knows of a job before it ends. Jobs are ordered by their arrival.
 *
 * @param number its place in the order of arrival
 * @param arrivalS when it began to wait for cores, in epoch seconds
 * @param requestS the wall time that it asked for; at least a second
 */
public record Job(
    int number,
    String user,
    String account,
    String queue,
    double arrivalS,
    long cores,
    double requestS)
    implements Comparable<Job> {
  @Override
  public int compareTo(Job other) {
    return Integer.compare(number, other.number);
  }
}
