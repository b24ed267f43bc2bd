package myrmex.etl.format.google;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Random;

/** Spells events and usage as one of Google's traces does, and sends each line to its shard. */
public interface GoogleLines {
  /** The job and task events that the generator uses, with their codes in each trace. */
  enum Event {
    SUBMIT(0, 0),
    SCHEDULE(1, 3),
    EVICT(2, 4),
    FAIL(3, 5),
    FINISH(4, 6),
    KILL(5, 7);

    public final int code2011;
    public final int code2019;

    Event(int code2011, int code2019) {
      this.code2011 = code2011;
      this.code2019 = code2019;
    }
  }

  /** Stands for the machine of a task that has none. */
  long NO_MACHINE = 0;

  void machine(long id, String platform, double cpu, double memory)
      throws IOException, InterruptedException;

  void jobEvent(long time, SyntheticJob job, Event event) throws IOException, InterruptedException;

  void taskEvent(long time, SyntheticJob job, int task, long machine, Event event)
      throws IOException, InterruptedException;

  /** One window of usage, at this share of the task's request. */
  void usage(
      long start, long end, SyntheticJob job, int task, long machine, double level, Random random)
      throws IOException, InterruptedException;

  /** Four significant digits, like the real traces, and an exponent for the smallest values. */
  static String figure(double value) {
    int scale = 0;
    double digits = value;
    while (digits < 1000 && scale < 12) {
      digits *= 10;
      scale++;
    }
    return BigDecimal.valueOf(Math.round(digits), scale)
        .stripTrailingZeros()
        .toString()
        .replace('E', 'e');
  }
}
