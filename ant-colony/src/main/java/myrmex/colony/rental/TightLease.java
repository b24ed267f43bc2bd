package myrmex.colony.rental;

import java.util.Arrays;
import java.util.Optional;
import myrmex.colony.Bill;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.search.Round;
import myrmex.colony.shared.FillingProgramme;
import myrmex.colony.shared.SharedColony;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Tactics;

/**
 * Rents what the linear programme advises and a margin, and lets the colony of shared VMs fit the
 * tasks in. That colony packs more tightly than the ants that rent, which counts most where the
 * deadline is near the shortest makespan.
 */
final class TightLease {
  /** Below this, whole tasks and whole periods make the programme a poor guide. */
  private static final int LEAST_TASKS_OF_VM = 20;

  /** The colony needs about this much margin, so a smaller gap is not worth a try. */
  private static final double LEAST_GAP = 0.05;

  /** Tries take these in turn. */
  private static final double[] MARGINS = {0.045, 0.03, 0.08, 0.02};

  private final Terms terms;

  TightLease(Terms terms) {
    this.terms = terms;
  }

  boolean suits(Plan best, double bound) {
    Workload workload = terms.workload();
    return terms.isBag()
        && workload.requests().canShare()
        && workload.tasks() >= (long) LEAST_TASKS_OF_VM * workload.machines()
        && terms.value(best) > bound * (1 + LEAST_GAP);
  }

  /** Try number {@code attempt}; empty if its lease would cost no less than {@code best}. */
  Optional<Colony.Findings> fit(
      Plan best, int attempt, Tactics tactics, Round round, int island, int cores)
      throws InterruptedException {
    long began = System.nanoTime();
    double margin = 1 + MARGINS[attempt % MARGINS.length];
    // A period that the deadline cuts short is paid in full, so it may be better left out.
    double whole =
        terms.period() == 0 ? 0 : Math.floor(terms.deadline() / terms.period()) * terms.period();
    Lease lease = leaseFor(terms.deadline(), margin);
    if (whole < terms.deadline()) {
      Lease shorter = leaseFor(whole, margin);
      lease = shorter.cost < lease.cost ? shorter : lease;
    }
    if (!(lease.cost < terms.value(best))) {
      return Optional.empty();
    }
    SharedColony colony = new SharedColony(terms.workload().openingAt(lease.opens), tactics);
    Round rest = round.shortened(round.nanos() - (System.nanoTime() - began), round.steps());
    return Optional.of(
        colony.improve(colony.start(), rest, island, cores, Deadlines.latest(lease.end)));
  }

  /** A VM that is not rented for the whole time opens late, or never. */
  private static final class Lease {
    double end;
    double cost;
    double[] opens = {};
  }

  /** Its cost is infinite if the fleet is too small for it. */
  private Lease leaseFor(double end, double margin) {
    Lease lease = new Lease();
    lease.end = end;
    lease.cost = Double.POSITIVE_INFINITY;
    if (terms.criticalPath() >= end / margin) {
      return lease;
    }
    FillingProgramme programme = FillingProgramme.cheapest(terms.workload(), end / margin);
    lease.opens = new double[terms.workload().machines()];
    Arrays.fill(lease.opens, Double.POSITIVE_INFINITY);
    double cost = 0;
    boolean[] rented = new boolean[terms.types()];
    for (int type = 0; type < terms.types(); type++) {
      double time = programme.timeOfType(type) * margin;
      for (int machine : terms.machinesOf()[type]) {
        if (time > end * 1e-6) {
          double kept =
              Math.min(end, terms.period() == 0 ? time : Bill.paidFor(time, terms.period()));
          lease.opens[machine] = end - kept;
          cost += terms.rent(type, kept);
          time -= kept;
          rented[type] = true;
        }
      }
      if (time > end * 1e-3) {
        return lease;
      }
    }
    lease.cost = holdsEveryTask(rented) ? cost : lease.cost;
    return lease;
  }

  private boolean holdsEveryTask(boolean[] rented) {
    for (int task = 0; task < terms.tasks(); task++) {
      boolean fits = false;
      for (int type = 0; type < rented.length && !fits; type++) {
        fits = rented[type] && Double.isFinite(terms.problem().timeOnType(task, type));
      }
      if (!fits) {
        return false;
      }
    }
    return true;
  }
}
