package myrmex.colony;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import myrmex.gpu.Ant;
import myrmex.gpu.Device;

/**
 * Solves scheduling problems. By default the colony searches for ten seconds, with all its
 * mechanisms, on a GPU if there is one and otherwise on all cores.
 */
public final class Scheduler {
  /** A gap this small is rounding: the schedule is the best there is. */
  private static final double PROVEN = 1e-9;

  private static final double NANOS = 1e9;

  private Algorithm algorithm = Algorithm.COLONY;
  private Budget budget = Budget.ofTime(Duration.ofSeconds(10));
  private long seed = 1;
  private Device device = Device.AUTO;
  private final Set<Mechanism> mechanisms = EnumSet.allOf(Mechanism.class);
  private Islands islands = Islands.onThreads(Runtime.getRuntime().availableProcessors());
  private Consumer<Solution> listener = unused -> {};

  public Scheduler algorithm(Algorithm algorithm) {
    this.algorithm = algorithm;
    return this;
  }

  public Scheduler budget(Budget budget) {
    this.budget = budget;
    return this;
  }

  public Scheduler seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Scheduler device(Device device) {
    this.device = device;
    return this;
  }

  /** Switches a mechanism off. */
  public Scheduler without(Mechanism mechanism) {
    mechanisms.remove(mechanism);
    return this;
  }

  public Scheduler islands(Islands islands) {
    this.islands = islands;
    return this;
  }

  /** Hears of the first schedule, and of the best one after each round. */
  public Scheduler listener(Consumer<Solution> listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Makes a schedule, and proves its gap.
   *
   * @throws IOException only if {@link #islands} does
   */
  public Solution solve(Problem problem) throws IOException, InterruptedException {
    long started = System.nanoTime();
    boolean seeded = algorithm == Algorithm.MIN_MIN || mechanisms.contains(Mechanism.SEEDING);
    Schedule start = seeded ? MinMin.schedule(problem) : eachOnItsFastest(problem);
    Prices prices = Prices.find(problem, start);
    Solution best = new Solution(start, prices, "cpu", secondsSince(started), 0, 0);
    listener.accept(best);
    if (algorithm != Algorithm.COLONY || best.gap() <= PROVEN) {
      return best;
    }
    Survey survey = new Survey(problem, prices, start, EnumSet.copyOf(mechanisms), seed);
    return search(survey, new Solution(start, prices, "cpu", secondsSince(started), 0, 0));
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / NANOS;
  }

  private static Schedule eachOnItsFastest(Problem problem) {
    Loads loads = new Loads(problem);
    for (int task = 0; task < problem.tasks(); task++) {
      loads.place(task, problem.fastestType(task));
    }
    return loads.schedule();
  }

  private Solution search(Survey survey, Solution first) throws IOException, InterruptedException {
    Terrain terrain = survey.terrain();
    int[] start = survey.choiceOf(first.schedule());
    Ant founder = new Ant(0, terrain.pairs.makespan(start), start);
    Nest nest = new Nest(List.of(founder), Trails.initial(terrain, start), 0);
    Solution best = first;
    while (best.rounds() < budget.rounds() && best.gap() > PROVEN) {
      double secondsLeft = budget.time().toNanos() / NANOS - best.searchSeconds();
      if (budget.isTimed() && secondsLeft <= 0 && best.rounds() > 0) {
        break;
      }
      long nanos = (long) (NANOS * secondsLeft / (budget.rounds() - best.rounds()));
      Round round =
          new Round(
              seed,
              best.rounds(),
              budget.rounds(),
              budget.islands(),
              device,
              Math.max(1, nanos),
              budget.steps(),
              budget.ants(),
              terrain.bound);
      Harvest harvest = islands.run(terrain, nest, round);
      nest = harvest.nest();
      Schedule found = survey.scheduleOf(nest.best().choice());
      best =
          new Solution(
              found.makespan() < best.makespan() ? found : best.schedule(),
              best.prices(),
              harvest.devices(),
              best.searchSeconds() + harvest.busyMillis() / 1e3,
              best.steps() + harvest.steps(),
              best.rounds() + 1);
      listener.accept(best);
      if (nest.best().makespan() <= terrain.bound) {
        break;
      }
    }
    return best;
  }
}
