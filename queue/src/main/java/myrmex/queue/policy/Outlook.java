package myrmex.queue.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import myrmex.colony.order.FreeCores;

/** Works out when the running jobs will free their cores. */
final class Outlook {
  private record Release(double inS, long cores) {}

  private Outlook() {}

  /** If each runs for as long as it asked. */
  static FreeCores byRequests(Cluster cluster) {
    return of(cluster, running -> running.requestLeftS(cluster.nowS()));
  }

  static FreeCores of(Cluster cluster, ToDoubleFunction<RunningJob> secondsLeft) {
    List<Release> releases = new ArrayList<>(cluster.running().size());
    for (RunningJob running : cluster.running()) {
      releases.add(new Release(secondsLeft.applyAsDouble(running), running.job().cores()));
    }
    releases.sort(Comparator.comparingDouble(Release::inS));
    FreeCores free = new FreeCores();
    free.reset(cluster.freeCores());
    releases.forEach(release -> free.release(release.inS(), release.cores()));
    return free;
  }
}
