package myrmex.colony.rental;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import myrmex.colony.Bill;
import myrmex.colony.Requests;
import myrmex.colony.timeline.Profile;

/** The VMs of a plan in the making: which are rented, from when until when, and at what cost. */
final class Rental {
  /** The part of its last period that a VM is let off in {@link #gradedCost}, at most. */
  private static final double GRADE = 0.2;

  private final Terms terms;
  private final Profile[] profiles;
  private final double[] from;
  private final double[] until;
  private final boolean[] isRented;
  private final IntArrayList rented = new IntArrayList();
  private final int[] rentedOfType;
  private final int[] firstUnrented;

  Rental(Terms terms) {
    this.terms = terms;
    profiles = new Profile[terms.workload().machines()];
    from = new double[profiles.length];
    until = new double[profiles.length];
    isRented = new boolean[profiles.length];
    rentedOfType = new int[terms.types()];
    firstUnrented = new int[terms.types()];
  }

  void clear() {
    rented.forEach(machine -> isRented[machine] = false);
    rented.clear();
    Arrays.fill(rentedOfType, 0);
    Arrays.fill(firstUnrented, 0);
  }

  void rent(int machine) {
    if (!isRented[machine]) {
      int type = typeOf(machine);
      if (profiles[machine] == null) {
        Requests requests = terms.workload().requests();
        profiles[machine] = new Profile(requests.cpuOfType(type), requests.memoryOfType(type));
      }
      profiles[machine].clear();
      forgetSpan(machine);
      isRented[machine] = true;
      rented.add(machine);
      rentedOfType[type]++;
    }
  }

  boolean isRented(int machine) {
    return isRented[machine];
  }

  /** In the order in which they were rented. */
  IntArrayList machines() {
    return rented;
  }

  int countOf(int type) {
    return rentedOfType[type];
  }

  /** The next VM of a type whose quota is not used up. */
  int unrented(int type) {
    while (isRented[terms.machinesOf()[type][firstUnrented[type]]]) {
      firstUnrented[type]++;
    }
    return terms.machinesOf()[type][firstUnrented[type]];
  }

  Profile profile(int machine) {
    return profiles[machine];
  }

  double until(int machine) {
    return until[machine];
  }

  /** Keeps the VM for this span too. */
  void keep(int machine, double begin, double end) {
    from[machine] = Math.min(from[machine], begin);
    until[machine] = Math.max(until[machine], end);
  }

  void forgetSpan(int machine) {
    from[machine] = Double.POSITIVE_INFINITY;
    until[machine] = Double.NEGATIVE_INFINITY;
  }

  /** What the bill rises by if the VM works in this span too. */
  double added(int machine, double begin, double end) {
    int type = typeOf(machine);
    if (!isRented[machine] || until[machine] < from[machine]) {
      return terms.rent(type, end - begin);
    }
    if (terms.period() == 0) {
      return terms.rent(type, end - begin - profiles[machine].busy(begin, end));
    }
    return terms.rent(type, Math.max(until[machine], end) - Math.min(from[machine], begin))
        - terms.rent(type, until[machine] - from[machine]);
  }

  double makespan() {
    double last = 0;
    for (int i = 0; i < rented.size(); i++) {
      last = Math.max(last, until[rented.getInt(i)]);
    }
    return last;
  }

  /** How long all VMs run past the deadline, in deadlines. */
  double lateness() {
    return sum(machine -> terms.isLate(until[machine]) ? until[machine] / terms.deadline() - 1 : 0);
  }

  double cost() {
    return sum(machine -> terms.rent(typeOf(machine), span(machine)));
  }

  /** A little less where a last period is little used, which leads a search to give that up. */
  double gradedCost() {
    double period = terms.period();
    return period == 0
        ? cost()
        : sum(
            machine -> {
              double paid = Bill.paidFor(span(machine), period);
              double used = Math.max(0, Math.min(1, 1 - (paid - span(machine)) / period));
              return terms.problem().price(machine)
                  * (paid - GRADE * period * (1 - Math.sqrt(used)));
            });
  }

  /** About the least that {@link #gradedCost} can fall to if tasks only move in time. */
  double costIfNeverIdle() {
    return terms.period() == 0
        ? 0.9 * cost()
        : sum(
            machine ->
                terms.rent(typeOf(machine), busy(machine))
                    - GRADE * terms.period() * terms.problem().price(machine));
  }

  private double span(int machine) {
    return terms.period() == 0 ? busy(machine) : until[machine] - from[machine];
  }

  private double busy(int machine) {
    return profiles[machine].busy(from[machine], until[machine]);
  }

  private double sum(IntToDoubleFunction ofMachine) {
    double sum = 0;
    for (int i = 0; i < rented.size(); i++) {
      sum += ofMachine.applyAsDouble(rented.getInt(i));
    }
    return sum;
  }

  private int typeOf(int machine) {
    return terms.problem().typeOf(machine);
  }
}
