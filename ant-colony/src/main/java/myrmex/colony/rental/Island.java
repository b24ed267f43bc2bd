package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import myrmex.colony.Improvement;
import myrmex.colony.search.Round;

/** Generations of ants, which lower the cost of a plan that meets the deadline, for one round. */
final class Island {
  private static final int MOST_GENERATIONS = 24;

  /** Each generation ends with a pass over all tasks, and a round makes about so many visits. */
  private static final int MOST_VISITS = 600_000;

  /** More ants than this pool their steps, since a short walk gets nowhere. */
  private static final int MOST_ANTS = 4;

  /** Up to so many independent tasks, every other ant anneals. */
  private static final int FEW_TASKS = 400;

  private final Market market;
  private final Trails trails;
  private final Round round;
  private final long began;
  private final int generations;
  private final List<Ant> ants = new ArrayList<>();
  private final List<Improvement> history = new ArrayList<>();
  private Plan best;

  /** The round's time counts from {@code began}. */
  Island(Market market, Trails trails, Plan start, Round round, long began) {
    this.market = market;
    this.trails = trails;
    this.round = round;
    this.began = began;
    generations = Math.max(2, Math.min(MOST_GENERATIONS, MOST_VISITS / market.terms().tasks()));
    best = start;
  }

  static int mostAnts(Market market, int cores) {
    return Math.max(2, Math.min(cores, 4_000_000 / market.terms().tasks()));
  }

  Plan run(int island, int cores, double goodEnough) throws InterruptedException {
    SplittableRandom random = round.randomFor(island);
    int count = round.isTimed() ? mostAnts(market, cores) : MOST_ANTS;
    Bag bag = market.bag();
    for (int i = 0; i < count; i++) {
      boolean anneals = i % 2 == 1 && market.terms().tasks() <= FEW_TASKS;
      ants.add(
          bag == null || anneals
              ? new AnnealingAnt(market, best, random.split())
              : new FillingAnt(market, bag, trails, random.split()));
    }
    int threads = Math.min(cores, count);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (int generation = 0;
          generation < generations && best.cost() > goodEnough && !isOver();
          generation++) {
        List<Callable<Plan>> walks = new ArrayList<>();
        int turns = (count + threads - 1) / threads;
        for (int i = 0; i < count; i++) {
          Ant ant = ants.get(i);
          int number = generation;
          int turn = i / threads;
          double until = (generation + (turn + 1.0) / turns) / generations;
          walks.add(() -> walk(ant, number, until, goodEnough));
        }
        learn(pool.invokeAll(walks));
      }
    } finally {
      pool.shutdownNow();
    }
    return best;
  }

  /** An ant that has fallen behind goes on from the best plan; one that anneals does so seldom. */
  private Plan walk(Ant ant, int generation, double until, double goodEnough) {
    if (generation == 0
        || (ant.best().cost() > best.cost()
            && (generation % 6 == 0 || ant instanceof FillingAnt))) {
      ant.adopt(best);
    }
    double steps = (double) round.steps() * Math.max(1, round.ants()) / ants.size();
    double share = round.isTimed() ? until : (generation + 1.0) / generations;
    BooleanSupplier stop = () -> isOver() || Thread.currentThread().isInterrupted();
    while (!stop.getAsBoolean() && ant.leastCost() > goodEnough) {
      double done =
          round.isTimed()
              ? (double) (System.nanoTime() - began) / round.nanos()
              : ant.steps() / steps;
      if (done >= share) {
        break;
      }
      ant.move(trails, 1 - done, stop);
    }
    return ant.best();
  }

  private boolean isOver() {
    return round.isTimed() && System.nanoTime() - began >= round.nanos();
  }

  private void learn(List<Future<Plan>> walks) throws InterruptedException {
    List<Plan> plans = new ArrayList<>();
    for (int i = 0; i < walks.size(); i++) {
      try {
        plans.add(walks.get(i).get());
      } catch (ExecutionException failure) {
        throw new IllegalStateException("an ant failed", failure.getCause());
      }
      Plan own = plans.get(i);
      own = own.cost() < best.cost() ? market.terms().priced(own.timeline()) : own;
      if (market.terms().value(own) < best.cost() * (1 - 1e-12)) {
        best = own;
        trails.keepPrices(ants.get(i).prices());
        history.add(new Improvement((System.nanoTime() - began) / 1e9, best.cost()));
      }
    }
    trails.learn(plans, best);
  }

  long steps() {
    return ants.stream().mapToLong(Ant::steps).sum();
  }

  List<Improvement> history() {
    return history;
  }
}
