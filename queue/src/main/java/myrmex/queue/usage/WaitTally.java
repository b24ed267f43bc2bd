package myrmex.queue.usage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import myrmex.queue.Histogram;
import myrmex.queue.Run;
import myrmex.queue.SizeClass;

/** Gathers the waits of all runs, of each queue's and of each size's. */
final class WaitTally {
  private static final class Group {
    private final Histogram submitted = new Histogram();
    private final Histogram eligible = new Histogram();

    private boolean showsHolds;

    void add(Run run) {
      submitted.add(run.waitS());
      eligible.add(run.queuedS());
      showsHolds |= !Double.isNaN(run.eligibleWaitS());
    }

    Waits of(Waits.By by, String name) {
      double[] all = submitted.quantiles(0.5, 0.9, 0.99, 1);
      return new Waits(
          by,
          name,
          submitted.count(),
          submitted.mean(),
          all[0],
          all[1],
          all[2],
          all[3],
          submitted.shareAbove(3600),
          submitted.shareAbove(86_400),
          eligible.mean(),
          eligible.quantiles(0.9)[0],
          showsHolds);
    }
  }

  private final Group all = new Group();
  private final Map<String, Group> queues = new HashMap<>();
  private final Map<SizeClass, Group> sizes =
      new TreeMap<>(Comparator.comparingLong(SizeClass::mostCores));

  void add(Run run) {
    all.add(run);
    queues.computeIfAbsent(run.owner().queue(), unused -> new Group()).add(run);
    sizes.computeIfAbsent(SizeClass.of(run.request().cores()), unused -> new Group()).add(run);
  }

  /** All runs first, then these queues in their order, then the sizes from the smallest. */
  List<Waits> rows(List<String> queueOrder, UnaryOperator<String> queueNames) {
    List<Waits> rows = new ArrayList<>();
    rows.add(all.of(Waits.By.ALL, ""));
    for (String queue : queueOrder) {
      rows.add(queues.getOrDefault(queue, new Group()).of(Waits.By.QUEUE, queueNames.apply(queue)));
    }
    sizes.forEach((size, group) -> rows.add(group.of(Waits.By.SIZE, size.toString())));
    return rows;
  }
}
