package myrmex.queue.site;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleToLongFunction;
import java.util.function.ToLongFunction;
import myrmex.queue.replay.LoggedJob;

/**
 * The evidence for a bound on what a group of jobs holds at once. A witness of a bound waited while
 * the pool had room for it and the bound had none, and started once the group had made room. A
 * start that takes the group over the bound speaks against it.
 */
final class Ceiling {
  static final int LEAST_WITNESSES = 10;

  /** So many witnesses outweigh one start over the bound. */
  private static final int WEIGHT_AGAINST = 2;

  /** A bound has this share of the witnesses of all bounds. Otherwise the level drifts. */
  private static final double LEAST_SHARE = 0.33;

  /** What changes as the bound rises to an amount. */
  private static final class Tally {
    long witnesses;
    long starts;
    final Set<Integer> groups = new HashSet<>();
  }

  /** A bound, and the witnesses that it has left once the starts over it are outweighed. */
  record Bound(long amount, long margin) {}

  private final TreeMap<Long, Tally> tallies = new TreeMap<>();
  private final DoubleToLongFunction freeCores;
  private final double sinceS;
  private final ToLongFunction<LoggedJob> amount;
  private long allStarts;
  private long allWitnesses;
  private int groups;

  /** The free cores are the pool's, by time. Only the starts from {@code sinceS} on count. */
  Ceiling(DoubleToLongFunction freeCores, double sinceS, ToLongFunction<LoggedJob> amount) {
    this.freeCores = freeCores;
    this.sinceS = sinceS;
    this.amount = amount;
  }

  /** Adds a group that has the bound to itself. */
  void add(List<LoggedJob> group) {
    Steps held = Steps.running(group, amount);
    for (LoggedJob job : group) {
      if (job.runS() > 0 && job.startS() >= sinceS) {
        add(job, held);
      }
    }
    groups++;
  }

  private void add(LoggedJob job, Steps held) {
    double beforeS = job.startS() - History.REACTION_S;
    long before = held.at(beforeS);
    long after = held.at(job.startS());
    allStarts++;
    tally(after).starts++;
    long least = Math.max(before, after);
    long needed = before + amount.applyAsLong(job);
    if (job.eligibleS() < beforeS - History.REACTION_S
        && least < needed
        && job.cores() <= freeCores.applyAsLong(beforeS)) {
      allWitnesses++;
      tally(least).witnesses++;
      tally(least).groups.add(groups);
      tally(needed).witnesses--;
    }
  }

  private Tally tally(long at) {
    return tallies.computeIfAbsent(at, unused -> new Tally());
  }

  /** The bound with the best evidence, of those at which so many groups have waited. */
  Optional<Bound> best(int leastGroups) {
    Bound best = null;
    long witnesses = 0;
    long over = allStarts;
    for (Map.Entry<Long, Tally> entry : tallies.entrySet()) {
      witnesses += entry.getValue().witnesses;
      over -= entry.getValue().starts;
      long margin = witnesses - WEIGHT_AGAINST * over;
      if (entry.getValue().groups.size() >= leastGroups
          && witnesses >= LEAST_SHARE * allWitnesses
          && margin >= (best == null ? LEAST_WITNESSES : best.margin() + 1)) {
        best = new Bound(entry.getKey(), margin);
      }
    }
    return Optional.ofNullable(best);
  }

  long startsOver(long bound) {
    return tallies.tailMap(bound, false).values().stream().mapToLong(own -> own.starts).sum();
  }
}
