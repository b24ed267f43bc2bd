package myrmex.colony.risk;

import static myrmex.colony.risk.HostPenalties.NOBODY;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.colony.estate.RuleLedger;

/** Lowers the risk on a fixed list of hosts, by moves and swaps that keep to the rules. */
final class RiskAnnealer {
  /**
   * The first temperature, as a share of the two hosts' penalty or of the target if that is less.
   */
  private static final double TEMPERATURE = 0.04;

  /** Most swaps are between bundles whose ranks by size differ by at most this share. */
  private static final int NEAR_PARTS = 16;

  private static final int LEAST_NEAR = 8;
  private static final int MOST_HOSTS_COMPARED = 200;

  /** From a running placement, the price of a move falls in so many stages. */
  private static final int STAGES = 16;

  /** Its last value, as a share of the target. */
  private static final double LAST_PRICE = 0.01;

  /** A penalty that changes by less than this share does so only by rounding. */
  private static final double ALIKE = 1e-9;

  private final RiskProblem problem;
  private final int[] hosts;
  private final SplittableRandom random;
  private final HostPenalties loads;
  private final RuleLedger ledger;
  private final int[] slotOf;
  private final double[] penalty;
  private int moves;

  private RiskAnnealer(RiskProblem problem, int[] hosts, SplittableRandom random) {
    this.problem = problem;
    this.hosts = hosts;
    this.random = random;
    loads = new HostPenalties(problem, hosts);
    ledger = new RuleLedger(problem.rules, problem.estate, problem.bundles.bundleOf().length);
    slotOf = new int[problem.bundles.size()];
    penalty = new double[hosts.length];
  }

  /**
   * Anneals from a placement. Empty if the bundles of the hosts that are not on the list find no
   * place, or that takes too many moves.
   *
   * @param hosts ascending
   * @param steps the exchanges to weigh
   */
  static Optional<Candidate> anneal(
      RiskProblem problem, int[] start, int[] hosts, long steps, SplittableRandom random) {
    RiskAnnealer annealer = new RiskAnnealer(problem, hosts, random);
    if (!annealer.setOut(start)) {
      return Optional.empty();
    }
    return Optional.of(problem.migration == null ? annealer.cool(steps) : annealer.moveFew(steps));
  }

  private boolean setOut(int[] start) {
    for (int one = 0; one < start.length; one++) {
      slotOf[one] = Arrays.binarySearch(hosts, start[one]);
      if (slotOf[one] >= 0) {
        put(one, slotOf[one]);
      }
    }
    Arrays.setAll(penalty, slot -> loads.penalty(slot, NOBODY, NOBODY));
    for (int one : problem.bySize) {
      if (slotOf[one] < 0 && !placeBest(one)) {
        return false;
      }
    }
    return moves <= problem.mostMoves();
  }

  private boolean placeBest(int one) {
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    int first = random.nextInt(hosts.length);
    for (int rank = 0, compared = 0;
        rank < hosts.length && compared < MOST_HOSTS_COMPARED;
        rank++) {
      int slot = (first + rank) % hosts.length;
      if (admits(slot, one, NOBODY)) {
        compared++;
        double added = loads.penalty(slot, one, NOBODY) - penalty[slot];
        if (added < least) {
          least = added;
          best = slot;
        }
      }
    }
    if (best >= 0) {
      put(one, best);
      penalty[best] += least;
    }
    return best >= 0;
  }

  private Candidate cool(long steps) {
    for (long step = 0; step < steps; step++) {
      step(TEMPERATURE * (steps - step) / steps, 0);
    }
    return score();
  }

  /** Takes the moves that gain most first, and stops as soon as the placement holds. */
  private Candidate moveFew(long steps) {
    double last = LAST_PRICE * problem.rawTarget();
    double first = Math.max(last, Arrays.stream(penalty).max().orElseThrow() / 2);
    Candidate now = score();
    for (int stage = 0; stage < STAGES && !now.holds(); stage++) {
      double price = first * StrictMath.pow(last / first, stage / (STAGES - 1.0));
      for (long step = 0; step <= steps / STAGES; step++) {
        step(0, price);
      }
      now = score();
    }
    return now;
  }

  private Candidate score() {
    return problem.score(Arrays.stream(slotOf).map(slot -> hosts[slot]).toArray());
  }

  /** Of two bundles, the one on the riskier host is moved, or swapped with another. */
  private void step(double temperature, double movePrice) {
    int[] bySize = problem.bySize;
    int rank = random.nextInt(bySize.length);
    int rival = random.nextInt(bySize.length);
    rank = penalty[slotOf[bySize[rival]]] > penalty[slotOf[bySize[rank]]] ? rival : rank;
    int one = bySize[rank];
    int near = Math.max(LEAST_NEAR, bySize.length / NEAR_PARTS);
    int kind = random.nextInt(8);
    int other =
        kind < (movePrice > 0 ? 4 : 1)
            ? NOBODY
            : kind == 7
                ? random.nextInt(bySize.length)
                : bySize[
                    random.nextInt(Math.max(0, rank - near), Math.min(bySize.length, rank + near))];
    int from = slotOf[one];
    int to = other == NOBODY ? random.nextInt(hosts.length) : slotOf[other];
    if (from == to) {
      return;
    }
    double before = penalty[from] + penalty[to];
    double limit = before;
    if (movePrice > 0) {
      if (moves + movesAdded(one, from, to) + movesAdded(other, to, from) > problem.mostMoves()) {
        return;
      }
      limit -= movePrice * (effortAdded(one, from, to) + effortAdded(other, to, from));
    } else {
      limit += temperature * Math.min(problem.rawTarget(), before) * 2 * random.nextDouble();
    }
    double ofTo = limit <= 0 ? limit : loads.penalty(to, one, other);
    double ofFrom = ofTo >= limit ? 0 : loads.penalty(from, other, one);
    // Swapping two bundles that are alike is no use, unless it saves moves.
    boolean alike =
        movePrice == 0 && other != NOBODY && Math.abs(ofTo - penalty[to]) <= ALIKE * ofTo;
    if (!alike && ofTo + ofFrom < limit && admits(to, one, other) && admits(from, other, one)) {
      take(one);
      put(one, to);
      if (other != NOBODY) {
        take(other);
        put(other, from);
      }
      penalty[from] = ofFrom;
      penalty[to] = ofTo;
    }
  }

  private int movesAdded(int one, int from, int to) {
    return one == NOBODY ? 0 : problem.movesOf(one, hosts[to]) - problem.movesOf(one, hosts[from]);
  }

  private double effortAdded(int one, int from, int to) {
    return one == NOBODY
        ? 0
        : problem.effortOf(one, hosts[to]) - problem.effortOf(one, hosts[from]);
  }

  private boolean admits(int slot, int coming, int leaving) {
    return (coming == NOBODY || problem.suits(coming, hosts[slot]))
        && ledger.admits(hosts[slot], membersOf(coming), membersOf(leaving));
  }

  private int[] membersOf(int one) {
    return one == NOBODY ? RuleLedger.NOBODY : problem.bundles.members().get(one);
  }

  private void put(int one, int slot) {
    slotOf[one] = slot;
    loads.add(slot, one, 1);
    ledger.add(hosts[slot], membersOf(one));
    moves += problem.movesOf(one, hosts[slot]);
  }

  private void take(int one) {
    int slot = slotOf[one];
    loads.add(slot, one, -1);
    ledger.remove(hosts[slot], membersOf(one));
    moves -= problem.movesOf(one, hosts[slot]);
  }
}
