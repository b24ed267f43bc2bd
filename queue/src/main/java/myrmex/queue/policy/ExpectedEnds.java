package myrmex.queue.policy;

import it.unimi.dsi.fastutil.doubles.Double2LongMap;
import it.unimi.dsi.fastutil.doubles.Double2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import myrmex.colony.order.FreeCores;

/** When the running jobs are forecast to end. */
final class ExpectedEnds {
  /** Times are rounded up to five binary digits, so that thousands of jobs make few steps. */
  private static final long DROPPED_BITS = (1L << 48) - 1;

  private static final class End {
    final RunningJob running;
    double timeS;
    double staleS = Double.NEGATIVE_INFINITY;

    End(RunningJob running) {
      this.running = running;
    }
  }

  private final Int2ObjectMap<End> ends = new Int2ObjectLinkedOpenHashMap<>();
  private final Double2LongMap releases = new Double2LongOpenHashMap();
  private final RunTimes times;

  ExpectedEnds(RunTimes times) {
    this.times = times;
  }

  void started(Job job, double nowS) {
    ends.put(job.number(), new End(new RunningJob(job, nowS)));
  }

  void ended(Job job) {
    ends.remove(job.number());
  }

  FreeCores outlook(Cluster cluster) {
    double nowS = cluster.nowS();
    releases.clear();
    for (End end : ends.values()) {
      if (nowS >= end.staleS) {
        double ranS = nowS - end.running.startS();
        double leftS = times.forecast(end.running.job()).leftAfterS(ranS);
        end.timeS = nowS + leftS;
        end.staleS = nowS + Math.min(leftS / 4, ranS / 2 + 10);
      }
      long bits = Double.doubleToRawLongBits(Math.max(1, end.timeS - nowS));
      releases.mergeLong(
          Double.longBitsToDouble((bits + DROPPED_BITS) & ~DROPPED_BITS),
          end.running.job().cores(),
          Long::sum);
    }
    return Outlook.of(cluster, releases);
  }
}
