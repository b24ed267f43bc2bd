package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import myrmex.grid.dag.Dag;
import myrmex.grid.execution.Outlook;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.Situation;

/**
 * HEFT (Topcuoglu, Hariri and Wu, 2002) from any moment of an execution. Finished and running tasks
 * stay as they are, and data that has been sent is not paid for again.
 */
public final class Heft {
  private final Outlook outlook;
  private final Situation situation;
  private final int[] usable;
  private final int[] byRank;

  /** Tasks that are placed anew go to the {@code usable} resources. */
  public Heft(Outlook outlook, int[] usable) {
    this.outlook = outlook;
    this.situation = outlook.situation();
    this.usable = usable;
    double[] rank = upwardRanks(situation, usable);
    byRank = Arrays.stream(situation.dag().order()).filter(situation::isWaiting).toArray();
    // As floats, ranks that differ only by rounding are equal, and keep the order of the graph.
    IntArrays.stableSort(
        byRank, (one, other) -> Float.compare((float) rank[other], (float) rank[one]));
  }

  /** With every resource that is present, at the speed that it has now. */
  public Heft(Situation situation) {
    this(new Outlook(situation), situation.present());
  }

  /** The mean length of the longest way from the start of each waiting task to the end. */
  static double[] upwardRanks(Situation situation, int[] usable) {
    Dag dag = situation.dag();
    double secondsPerByte = meanSecondsPerByte(situation, usable);
    double[] rank = new double[dag.size()];
    for (int position = dag.size() - 1; position >= 0; position--) {
      int task = dag.order()[position];
      if (situation.isWaiting(task)) {
        double seconds = 0;
        for (int resource : usable) {
          seconds += dag.work(task, resource) / situation.speed(resource);
        }
        rank[task] += seconds / usable.length;
        int[] parents = dag.parents(task);
        for (int i = 0; i < parents.length; i++) {
          rank[parents[i]] =
              Math.max(rank[parents[i]], rank[task] + dag.dataIn(task)[i] * secondsPerByte);
        }
      }
    }
    return rank;
  }

  /** Over all pairs. The link of rank i is the slower end for each of those above it. */
  private static double meanSecondsPerByte(Situation situation, int[] usable) {
    double[] links = Arrays.stream(usable).mapToDouble(situation::bandwidth).sorted().toArray();
    double pairs = Math.max(1, links.length * (links.length - 1) / 2.0);
    return IntStream.range(0, links.length)
            .mapToDouble(i -> (links.length - 1 - i) / links[i])
            .sum()
        / pairs;
  }

  Outlook outlook() {
    return outlook;
  }

  int[] usable() {
    return usable;
  }

  /** Places every waiting task anew. */
  public Plan plan() {
    return plan(situation.waiting(task -> true));
  }

  /** Places these tasks anew. The others keep their resource, and only their times change. */
  public Plan plan(BitSet domain) {
    int[] where = outlook.placement();
    domain.stream().forEach(task -> where[task] = Situation.NONE);
    return complete(where);
  }

  /** Times the tasks by rank, and fills in each that has no resource with where it ends first. */
  Plan complete(int[] where) {
    IdleTimes[] idle = new IdleTimes[situation.resources()];
    Arrays.setAll(idle, resource -> new IdleTimes(outlook, resource));
    double[] start = new double[where.length];
    double[] end = outlook.fixedEnds();
    for (int task : byRank) {
      end[task] = Double.POSITIVE_INFINITY;
      for (int resource : where[task] == Situation.NONE ? usable : new int[] {where[task]}) {
        double ready = situation.inputsArrive(task, resource, where, end);
        if (outlook.end(task, resource, ready) < end[task]) {
          double begin = idle[resource].earliestStart(task, ready);
          double finish = outlook.end(task, resource, begin);
          if (finish < end[task]) {
            where[task] = resource;
            start[task] = begin;
            end[task] = finish;
          }
        }
      }
      idle[where[task]].take(start[task], end[task]);
    }
    int[] order = byRank.clone();
    IntArrays.stableSort(
        order,
        (one, other) ->
            start[one] != start[other]
                ? Double.compare(start[one], start[other])
                : Double.compare(end[one], end[other]));
    return new Plan(where, order, start, end, Arrays.stream(end).max().orElseThrow());
  }
}
