package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import myrmex.colony.Bill;
import myrmex.colony.Indices;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.rental.Filler.Filling;
import myrmex.colony.rental.Renter.Taste;
import myrmex.colony.timeline.Tactics;
import org.jspecify.annotations.Nullable;

/**
 * An ant for independent tasks. It gives up some VMs, or all, and rents anew for their tasks. After
 * each pass, a group's price moves toward what its tasks really cost, so that tasks which were left
 * to half-empty VMs are placed sooner the next time.
 */
final class FillingAnt implements Ant {
  private static final double LEARNING = 0.15;

  /** The most that pheromone adds to a group's appeal. */
  private static final double PULL = 0.02;

  private final Terms terms;
  private final Bag bag;
  private final AreaPrices prices;
  private final Tactics tactics;
  private final SplittableRandom random;
  private final Renter renter;
  private final double[] price;
  private List<Filling> rental = List.of();
  private double energy = Double.POSITIVE_INFINITY;
  private List<Filling> cheapest = List.of();
  private double leastCost = Double.POSITIVE_INFINITY;
  private @Nullable Plan best;
  private long stepsOfWholePasses;
  private long moves;
  private boolean failed;

  FillingAnt(Market market, Bag bag, Trails trails, SplittableRandom random) {
    this.bag = bag;
    this.random = random;
    terms = market.terms();
    prices = market.prices();
    tactics = market.tactics();
    renter = new Renter(terms, bag, prices);
    price = trails.prices();
  }

  @Override
  public void adopt(Plan plan) {
    Timeline timeline = plan.timeline();
    List<Filling> vms = new ArrayList<>();
    Bill bill = Bill.of(terms.workload(), timeline, terms.period());
    int[][] tasksOf = timeline.tasksOfMachines(terms.workload());
    for (int machine = 0; machine < tasksOf.length; machine++) {
      int[] tasks =
          Arrays.stream(tasksOf[machine]).filter(task -> terms.shortest()[task] > 0).toArray();
      if (tasks.length > 0) {
        vms.add(
            new Filling(
                terms.problem().typeOf(machine),
                tasks,
                Arrays.stream(tasks).mapToDouble(timeline::start).toArray(),
                bill.busy(machine),
                bill.until(machine),
                bill.cost(machine),
                Arrays.stream(tasks).mapToDouble(task -> bag.worth[task]).sum()));
      }
    }
    rental = vms;
    energy = energyOf(vms);
    best = plan;
    leastCost = plan.cost();
  }

  @Override
  public void move(Trails trails, double heat, BooleanSupplier stop) {
    moves++;
    if (rental.isEmpty() || stepsOfWholePasses < 0.4 * heat * renter.steps()) {
      long before = renter.steps();
      rentAll(trails, stop);
      stepsOfWholePasses += renter.steps() - before + 1;
      return;
    }
    int vms = rental.size();
    int worst = 1 + random.nextInt(Math.min(vms, 4));
    int others = random.nextInt(1 + (1 << random.nextInt(4)));
    int[] byYield =
        Indices.sortedBy(vms, vm -> fullness(rental.get(vm)) + 0.1 * random.nextDouble());
    boolean[] goes = new boolean[vms];
    for (int i = 0; i < worst + others; i++) {
      goes[i < worst ? byYield[i] : random.nextInt(vms)] = true;
    }
    List<Filling> kept = new ArrayList<>();
    List<Filling> given = new ArrayList<>();
    for (int vm = 0; vm < vms; vm++) {
      (goes[vm] ? given : kept).add(rental.get(vm));
    }
    int[] tasks = given.stream().flatMapToInt(vm -> Arrays.stream(vm.tasks())).toArray();
    double[] local = price.clone();
    correct(local, given, random.nextDouble());
    consider(renter.rent(kept, tasks, taste(local, trails, 0.1 * random.nextDouble(), 0), stop));
  }

  /** Rents for all tasks, and learns from the result. */
  private void rentAll(Trails trails, BooleanSupplier stop) {
    double noise = moves == 1 ? 0 : 0.01 * random.nextDouble();
    // Where types tie in price, the programme's choice among them is arbitrary, so some passes
    // ignore it.
    double planned =
        moves == 1 || failed ? 1 : random.nextInt(3) == 0 ? 0 : random.nextDouble(0.9, 1.1);
    List<Filling> next =
        renter.rent(List.of(), bag.tasks, taste(price, trails, noise, planned), stop);
    failed = next == null;
    if (next != null) {
      correct(price, next, LEARNING);
    } else if (!stop.getAsBoolean()) {
      raise(renter.leftOver());
    }
    consider(next);
  }

  private void consider(@Nullable List<Filling> next) {
    if (next == null) {
      return;
    }
    double cost = next.stream().mapToDouble(Filling::cost).sum();
    if (cost < leastCost * (1 - 1e-12)) {
      leastCost = cost;
      cheapest = next;
      best = null;
    }
    double nextEnergy = energyOf(next);
    if (nextEnergy <= energy) {
      rental = next;
      energy = nextEnergy;
    }
  }

  /** The cost, with a small reward for gathering the idle time on few VMs, which may then go. */
  private double energyOf(List<Filling> vms) {
    return vms.stream()
        .mapToDouble(vm -> vm.cost() * (1 - 0.1 * fullness(vm) * fullness(vm)))
        .sum();
  }

  private double fullness(Filling vm) {
    return vm.worth() / (rentAtRate(vm) + 1e-300);
  }

  /** What the VM costs, where a scarce type is dearer than its list price. */
  private double rentAtRate(Filling vm) {
    return Math.max(vm.cost(), prices.rate(vm.type()) * vm.span());
  }

  private void correct(double[] factors, List<Filling> vms, double pace) {
    if (!tactics.uses(Mechanism.PRICES)) {
      return;
    }
    double[] paid = new double[factors.length];
    double[] worth = new double[factors.length];
    for (Filling vm : vms) {
      double markUp = Math.min(3, rentAtRate(vm) / renter.worthOf(vm, factors));
      for (int task : vm.tasks()) {
        paid[bag.groupOf[task]] += bag.worth[task] * markUp;
        worth[bag.groupOf[task]] += bag.worth[task];
      }
    }
    for (int group = 0; group < factors.length; group++) {
      if (worth[group] > 0 && paid[group] > 0) {
        factors[group] =
            Trails.limited(factors[group] * (1 + pace * (paid[group] / worth[group] - 1)));
      }
    }
  }

  private void raise(int[] leftOver) {
    int[] count = new int[price.length];
    for (int task : leftOver) {
      count[bag.groupOf[task]]++;
    }
    for (int group = 0; group < price.length && tactics.uses(Mechanism.PRICES); group++) {
      if (count[group] > 0) {
        double share = (double) count[group] / (bag.first[group + 1] - bag.first[group]);
        price[group] = Trails.limited(price[group] * (1.01 + 0.1 * share));
      }
    }
  }

  private Taste taste(double[] factors, Trails trails, double noise, double planned) {
    double[][] appeal = new double[terms.types()][factors.length];
    double[] favour = new double[appeal.length];
    boolean[] overtime = new boolean[appeal.length];
    double[] whim = random.doubles(factors.length, 1, 1 + noise + 1e-12).toArray();
    for (int type = 0; type < appeal.length; type++) {
      for (int group = 0; group < factors.length; group++) {
        appeal[type][group] =
            bag.pace[type][group]
                * factors[group]
                * whim[group]
                * (1 + PULL * trails.level(group, type));
      }
      favour[type] = 1 + 4 * noise * random.nextDouble();
      double worthwhile = prices.rate(type) / Supply.of(terms, type).restPrice();
      overtime[type] = failed || worthwhile * (1 + 20 * noise * random.nextDouble()) >= 0.98;
    }
    return new Taste(
        factors,
        appeal,
        favour,
        overtime,
        planned,
        noise == 0 ? 0.95 : random.nextDouble(0.85, 0.99));
  }

  @Override
  public Plan best() {
    if (best == null) {
      best = renter.planOf(cheapest);
    }
    return best;
  }

  @Override
  public double leastCost() {
    return leastCost;
  }

  @Override
  public long steps() {
    return renter.steps()
        + moves * (1 + ((long) price.length * terms.types() + rental.size()) / 16);
  }

  @Override
  public double[] prices() {
    return price;
  }
}
