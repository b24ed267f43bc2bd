package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import myrmex.colony.Bill;
import myrmex.colony.Indices;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.rental.Filler.Filling;
import org.jspecify.annotations.Nullable;

/**
 * Rents VMs one by one for the tasks of a {@link Bag}: each time the type and the span that get the
 * most worth done for their cost.
 */
final class Renter {
  /** A VM that does less than this share of what it could is also tried for shorter spans. */
  private static final double FULL = 0.9;

  /** By what shares those spans exceed its work. The first is rounded down to whole periods. */
  private static final double[] SLACK = {0, 0.03, 0.1, 0.3, 0.8, 2.5, 7};

  /** A planned VM is not rented if its tasks are worth less than this share of its cost. */
  private static final double WORTHWHILE = 0.7;

  /** A type stays the choice while no other promises this much more. */
  private static final double LOYALTY = 1.02;

  /**
   * The choices of one pass.
   *
   * @param price a factor on the worth of each group
   * @param appeal by type and group, what the knapsack sees
   * @param favour a factor on the yield of each type
   * @param overtime for each type, whether its VMs also pay for the period that is cut short
   * @param planned what share of the programme's VMs is rented first, smallest first. Those can
   *     take the fewest tasks, which larger ones would otherwise have taken from them.
   */
  record Taste(
      double[] price,
      double[][] appeal,
      double[] favour,
      boolean[] overtime,
      double planned,
      double thrift) {}

  private final Terms terms;
  private final Bag bag;
  private final AreaPrices prices;
  private final Filler filler;
  private final int[] bySize;
  private int[] leftOver = {};

  Renter(Terms terms, Bag bag, AreaPrices prices) {
    this.terms = terms;
    this.bag = bag;
    this.prices = prices;
    filler = new Filler(terms, bag);
    Requests requests = terms.workload().requests();
    bySize =
        Indices.sortedBy(
            terms.types(),
            type ->
                (double) requests.cpuOfType(type) * requests.memoryOfType(type)
                    + prices.rate(type));
  }

  long steps() {
    return filler.steps();
  }

  /** The tasks for which the last pass had no VM. */
  int[] leftOver() {
    return leftOver;
  }

  /** The kept VMs and more for these tasks; null if the quotas run out, or it is told to stop. */
  @Nullable List<Filling> rent(List<Filling> kept, int[] tasks, Taste taste, BooleanSupplier stop) {
    filler.giveBack(tasks);
    List<Filling> rental = new ArrayList<>(kept);
    int[] spare = new int[terms.types()];
    Arrays.setAll(spare, terms::quota);
    kept.forEach(vm -> spare[vm.type()]--);
    double[] promise = new double[spare.length];
    double highest = Arrays.stream(taste.price).max().orElse(1);
    for (int type = 0; type < spare.length; type++) {
      double price = Supply.of(terms, type).leastPrice();
      promise[type] =
          spare[type] == 0
              ? 0
              : taste.favour[type] * highest * prices.rate(type) / (price + 1e-300) + 1e-300;
    }
    int[] planned = new int[spare.length];
    Arrays.setAll(
        planned,
        type ->
            (int)
                Math.min(
                    spare[type],
                    taste.planned * prices.hours()[type] / horizon(type, taste) + 0.02));
    Ending ending = new Ending();
    double cost = 0;
    while (filler.tasksLeft() > 0 && cost < ending.cost && !stop.getAsBoolean()) {
      ending.reached(rental.size(), cost);
      Filling next = nextPlanned(planned, taste, ending);
      next = next != null ? next : next(promise, taste, ending);
      if (next == null) {
        break;
      }
      filler.take(next.tasks());
      rental.add(next);
      cost += next.cost();
      promise[next.type()] = --spare[next.type()] == 0 ? 0 : promise[next.type()];
    }
    leftOver = filler.takeAll();
    if (ending.last == null) {
      return leftOver.length == 0 ? rental : null;
    }
    rental.subList(ending.before, rental.size()).clear();
    rental.add(ending.last);
    leftOver = new int[0];
    return rental;
  }

  /** The cheapest way seen to finish with one more VM. */
  private static final class Ending {
    double cost = Double.POSITIVE_INFINITY;
    int before;
    @Nullable Filling last;
    private int vms;
    private double spent;

    void reached(int rented, double paid) {
      vms = rented;
      spent = paid;
    }

    void offer(Filling filling) {
      if (spent + filling.cost() < cost) {
        cost = spent + filling.cost();
        before = vms;
        last = filling;
      }
    }
  }

  private @Nullable Filling nextPlanned(int[] planned, Taste taste, Ending ending) {
    for (int type : bySize) {
      if (planned[type] > 0) {
        planned[type]--;
        Filling filling = trial(type, horizon(type, taste), taste, ending);
        if (filling.worth() >= WORTHWHILE * Math.max(filling.cost(), 1e-300)) {
          return filling;
        }
        planned[type] = 0;
      }
    }
    return null;
  }

  /** A type's yield seldom rises as tasks go, so its last one says whether to try it again. */
  private @Nullable Filling next(double[] promise, Taste taste, Ending ending) {
    boolean[] tried = new boolean[promise.length];
    Filling best = null;
    while (true) {
      int type = -1;
      for (int other = 0; other < promise.length; other++) {
        if (!tried[other] && promise[other] > (type < 0 ? 0 : promise[type])) {
          type = other;
        }
      }
      if (type < 0 || (best != null && promise[type] <= LOYALTY * promise[best.type()])) {
        return best;
      }
      tried[type] = true;
      Filling filling = bestSpan(type, taste, ending);
      promise[type] = taste.favour[type] * yieldOf(filling, taste);
      if (promise[type] > (best == null ? 0 : promise[best.type()])) {
        best = filling;
      }
    }
  }

  private double horizon(int type, Taste taste) {
    double period = terms.period();
    double latest = Deadlines.latest(terms.deadline());
    double whole = period == 0 ? 0 : period * Math.floor(latest / period);
    return whole == 0 || taste.overtime[type] ? latest : Math.min(latest, Deadlines.latest(whole));
  }

  private Filling bestSpan(int type, Taste taste, Ending ending) {
    double period = terms.period();
    double latest = Deadlines.latest(terms.deadline());
    Filling best = trial(type, horizon(type, taste), taste, ending);
    if (best.tasks().length == 0) {
      best = trial(type, latest, taste, ending);
    }
    double busy = best.worth() / prices.rate(type);
    double longest = period == 0 ? best.span() : Bill.paidFor(best.span(), period);
    double last = 0;
    for (int i = 0; i < SLACK.length && busy < FULL * longest; i++) {
      double wanted = i == 0 ? busy - period : busy * (1 + SLACK[i]);
      double span = period == 0 ? wanted : Bill.paidFor(wanted, period);
      if (span > last && span < Math.min(longest, latest)) {
        Filling shorter = trial(type, span, taste, ending);
        best = yieldOf(shorter, taste) > yieldOf(best, taste) ? shorter : best;
      }
      last = span;
    }
    return best;
  }

  private Filling trial(int type, double horizon, Taste taste, Ending ending) {
    Filling filling = filler.fill(type, horizon, taste.appeal[type], taste.thrift);
    if (filler.tasksLeft() == 0) {
      ending.offer(filling);
    }
    filler.giveBack(filling.tasks());
    return filling;
  }

  private double yieldOf(Filling filling, Taste taste) {
    return filling.tasks().length == 0
        ? 0
        : worthOf(filling, taste.price) / (filling.cost() + 1e-300);
  }

  double worthOf(Filling filling, double[] price) {
    double worth = 0;
    for (int task : filling.tasks()) {
      worth += bag.worth[task] * price[bag.groupOf[task]];
    }
    return worth;
  }

  Plan planOf(List<Filling> rental) {
    int[] machineOf = new int[terms.tasks()];
    double[] start = new double[terms.tasks()];
    int[] used = new int[terms.types()];
    double[] firstStops = new double[terms.types()];
    Arrays.fill(firstStops, bag.lastRelease);
    double makespan = bag.lastRelease;
    double cost = 0;
    for (Filling vm : rental) {
      firstStops[vm.type()] = used[vm.type()] == 0 ? vm.stop() : firstStops[vm.type()];
      int machine = terms.machinesOf()[vm.type()][used[vm.type()]++];
      for (int i = 0; i < vm.tasks().length; i++) {
        machineOf[vm.tasks()[i]] = machine;
        start[vm.tasks()[i]] = vm.starts()[i];
      }
      makespan = Math.max(makespan, vm.stop());
      cost += vm.cost();
    }
    // A task of no length needs no room, and costs nothing at an instant that is paid for.
    for (int task = 0; task < start.length; task++) {
      if (terms.shortest()[task] == 0) {
        int type = terms.problem().fastestType(task);
        machineOf[task] = terms.machinesOf()[type][0];
        start[task] = bag.lastRelease == 0 ? 0 : Math.max(terms.head()[task], firstStops[type]);
      }
    }
    return new Plan(new Timeline(machineOf, start), makespan, cost);
  }
}
