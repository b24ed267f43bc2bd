package myrmex.queue.policy;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.order.FreeCores;

/** When the running jobs are forecast to end. */
final class ExpectedEnds {
  /** Times are rounded up to five binary digits, so that thousands of jobs make few steps. */
  private static final int DROPPED_BITS = 48;

  private static final long SECOND_BITS = Double.doubleToLongBits(1);

  private static final class End {
    final RunningJob running;
    int place;
    double timeS;
    double staleS = Double.NEGATIVE_INFINITY;

    End(RunningJob running, int place) {
      this.running = running;
      this.place = place;
    }
  }

  private final List<End> ends = new ArrayList<>();
  private final Int2ObjectMap<End> byNumber = new Int2ObjectOpenHashMap<>();

  /** The cores that are freed at each rounded time. All are 0 between calls. */
  private final long[] freed = new long[stepOf(Double.MAX_VALUE) + 1];

  private final RunTimes times;

  ExpectedEnds(RunTimes times) {
    this.times = times;
  }

  private static int stepOf(double inS) {
    long bits = Double.doubleToRawLongBits(Math.max(1, inS)) - SECOND_BITS;
    return (int) ((bits + (1L << DROPPED_BITS) - 1) >> DROPPED_BITS);
  }

  void started(Job job, double nowS) {
    End end = new End(new RunningJob(job, nowS), ends.size());
    ends.add(end);
    byNumber.put(job.number(), end);
  }

  void ended(Job job) {
    End last = ends.get(ends.size() - 1);
    last.place = byNumber.remove(job.number()).place;
    ends.set(last.place, last);
    ends.remove(ends.size() - 1);
  }

  FreeCores outlook(Cluster cluster) {
    double nowS = cluster.nowS();
    int lastStep = 0;
    for (End end : ends) {
      if (nowS >= end.staleS) {
        double ranS = nowS - end.running.startS();
        double leftS = times.forecast(end.running.job()).leftAfterS(ranS);
        end.timeS = nowS + leftS;
        end.staleS = nowS + Math.min(leftS / 4, ranS / 2 + 10);
      }
      int step = stepOf(end.timeS - nowS);
      freed[step] += end.running.job().cores();
      lastStep = Math.max(lastStep, step);
    }
    FreeCores free = new FreeCores(cluster.freeCores());
    for (int step = 0; step <= lastStep; step++) {
      if (freed[step] > 0) {
        free.release(
            Double.longBitsToDouble(SECOND_BITS + ((long) step << DROPPED_BITS)), freed[step]);
        freed[step] = 0;
      }
    }
    return free;
  }
}
