package myrmex.queue.policy;

import it.unimi.dsi.fastutil.doubles.Double2LongMap;
import it.unimi.dsi.fastutil.doubles.Double2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import myrmex.colony.order.FreeCores;

/**
 * EASY++ (Tsafrir, Etsion and Feitelson): EASY with the mean of a user's last two run times in
 * place of the request, which backfills the shortest job first.
 */
final class EasyPlusPlus extends Easy {
  /** A prediction that a job outlives is extended by each of these in turn, up to the request. */
  private static final double[] EXTENSIONS_S = {
    60, 300, 900, 1800, 3600, 7200, 18_000, 36_000, 72_000, 180_000, 360_000
  };

  private record LastTwo(double earlierS, double laterS) {}

  private final Map<String, LastTwo> history = new HashMap<>();
  private final Int2DoubleOpenHashMap predicted = new Int2DoubleOpenHashMap();

  @Override
  public void queued(Job job) {
    LastTwo last = history.get(job.user());
    double mean =
        last == null || Double.isNaN(last.earlierS())
            ? job.requestS()
            : Math.ceil((last.earlierS() + last.laterS()) / 2);
    backlog.add(job, Math.max(1, Math.min(job.requestS(), mean)));
  }

  @Override
  void start(Job job, Cluster cluster) {
    predicted.put(job.number(), backlog.expectedS(job));
    super.start(job, cluster);
  }

  @Override
  public void ended(Job job, double runS) {
    predicted.remove(job.number());
    history.merge(
        job.user(),
        new LastTwo(Double.NaN, runS),
        (old, unused) -> new LastTwo(old.laterS(), runS));
  }

  @Override
  FreeCores outlook(Cluster cluster, long wanted) {
    Double2LongMap releases = new Double2LongOpenHashMap(cluster.running().size());
    for (RunningJob running : cluster.running()) {
      releases.mergeLong(secondsLeft(running, cluster.nowS()), running.job().cores(), Long::sum);
    }
    FreeCores free = new FreeCores(cluster.freeCores());
    double[] times = releases.keySet().toDoubleArray();
    Arrays.sort(times);
    for (int next = 0; next < times.length && free.inTheEnd() < wanted; next++) {
      free.release(times[next], releases.get(times[next]));
    }
    return free;
  }

  private double secondsLeft(RunningJob running, double nowS) {
    double left = running.startS() + predicted.get(running.job().number()) - nowS;
    for (int next = 0; left <= 0 && next < EXTENSIONS_S.length; next++) {
      left += EXTENSIONS_S[next];
    }
    return left > 0 ? Math.min(left, running.requestLeftS(nowS)) : running.requestLeftS(nowS);
  }

  @Override
  Comparator<Job> backfillOrder() {
    return Comparator.comparingDouble(backlog::expectedS).thenComparing(Comparator.naturalOrder());
  }
}
