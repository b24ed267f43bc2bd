package myrmex.queue.study;

import java.io.Serializable;

/** The jobs, waits and bounded slowdowns of each week, from which two replays are compared. */
public final class WeeklySums implements Serializable {
  private static final long serialVersionUID = 1L;

  final double[] jobs;
  final double[] waitS;
  final double[] slowdown;

  WeeklySums(int weeks) {
    jobs = new double[weeks];
    waitS = new double[weeks];
    slowdown = new double[weeks];
  }
}
