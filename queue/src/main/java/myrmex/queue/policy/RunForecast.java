package myrmex.queue.policy;

/** The times for which a job may run, each with a weight. None is over its request. */
final class RunForecast {
  /** Bounded slowdown counts a shorter run as this long. */
  private static final double SHORTEST_S = 10;

  private final double[] seconds;
  private final double[] weights;
  private final double requestS;
  private int count;

  RunForecast(int size, double requestS) {
    this.seconds = new double[size];
    this.weights = new double[size];
    this.requestS = requestS;
  }

  void add(double runS, double weight) {
    seconds[count] = Math.min(requestS, runS);
    weights[count++] = weight;
  }

  /** What a second of waiting is expected to add to its bounded slowdown. */
  double slowdownPerSecond() {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      sum += weights[i] / Math.max(SHORTEST_S, seconds[i]);
      total += weights[i];
    }
    return sum / total;
  }

  /** The square of the mean root, which a rare long run sways less than it does the mean. */
  double typicalS() {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      sum += weights[i] * Math.sqrt(seconds[i]);
      total += weights[i];
    }
    return Math.max(1, Math.rint(sum / total * sum / total));
  }

  /** The chance that it runs for longer. */
  double chanceOver(double limitS) {
    double over = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      over += seconds[i] > limitS ? weights[i] : 0;
      total += weights[i];
    }
    return over / total;
  }

  /**
   * The mean of what is left. A job that has outrun its request is expected to double the excess.
   */
  double leftAfterS(double ranS) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      if (seconds[i] > ranS) {
        sum += weights[i] * (seconds[i] - ranS);
        total += weights[i];
      }
    }
    return Math.max(1, Math.rint(total > 0 ? sum / total : ranS - requestS));
  }
}
