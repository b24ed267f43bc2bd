package myrmex.learning.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Pheromone;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Thermostat;
import myrmex.learning.sleep.TunedRules;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the plan of an episode that takes the least energy, knowing every job. Each ant
 * picks the prices of a {@link Tactic} by pheromone and builds a plan with them. The plan is scored
 * by carrying it out in the simulated room.
 */
public final class PlanColony {
  private static final int ANTS = 6;

  /** A plan, and how it turned out. */
  public record Result(Plan plan, Outcome outcome, double costKwh) {}

  private record Route(Tactic tactic, boolean backward) {}

  private record Walk(int[] levels, double costKwh) {}

  private final Site site;
  private final Replay replay;
  private final Thermostat.Price heatPrice;
  private final Set<Mechanism> mechanisms;
  private final Hindsight hindsight;
  private final float[] pheromone = new float[Tactic.PRICES * Tactic.LEVELS];
  private final Map<Route, Double> tried = new HashMap<>();
  private @Nullable Result best;

  /**
   * For a site that the rules have prepared. A rule's run tells the ants what the supply will be
   * like.
   */
  public PlanColony(
      Site site,
      TunedRules rules,
      Thermostat.Price heatPrice,
      Replay replay,
      Set<Mechanism> mechanisms) {
    this.site = site;
    this.replay = replay;
    this.heatPrice = heatPrice;
    this.mechanisms = mechanisms;
    this.hindsight = new Hindsight(replay.arrivals());
    rules.run(rules.forecastPool(), site, replay, hindsight);
  }

  /** The best plan after so many generations. With none, that of the plain prices. */
  public Result search(int generations, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Arrays.fill(pheromone, Pheromone.BASE_LEVEL);
    List<Walk> walks = new ArrayList<>();
    if (mechanisms.contains(Mechanism.SEEDING) || generations == 0) {
      int[] plain = new int[Tactic.PRICES];
      Arrays.fill(plain, Tactic.LEVELS / 2);
      walks.add(walk(plain, false));
      reinforce(plain, ANTS);
    }
    for (int generation = 0; generation < generations; generation++) {
      for (int ant = 0; ant < ANTS; ant++) {
        walks.add(
            walk(choose(random), mechanisms.contains(Mechanism.BIDIRECTIONAL) && ant % 3 == 2));
      }
      walks.sort(Comparator.comparingDouble(Walk::costKwh));
      Pheromone.evaporate(pheromone);
      walks.stream().limit(ANTS / 2).forEach(good -> reinforce(good.levels(), ANTS));
    }
    return Objects.requireNonNull(best);
  }

  private void reinforce(int[] levels, int among) {
    for (int price = 0; price < levels.length; price++) {
      int choice = price * Tactic.LEVELS + levels[price];
      pheromone[choice] = Pheromone.reinforced(pheromone[choice], among);
    }
  }

  private int[] choose(SplittableRandom random) {
    int[] levels = new int[Tactic.PRICES];
    for (int price = 0; price < levels.length; price++) {
      int first = price * Tactic.LEVELS;
      double total = 0;
      for (int level = 0; level < Tactic.LEVELS; level++) {
        total += pheromone[first + level];
        levels[price] =
            random.nextDouble() * total < pheromone[first + level] ? level : levels[price];
      }
      for (int level = 0; level < Tactic.LEVELS; level++) {
        int distance = Math.abs(level - levels[price]);
        if (distance == 0 || (distance == 1 && mechanisms.contains(Mechanism.NEIGHBOURS))) {
          pheromone[first + level] =
              Pheromone.visited(pheromone[first + level], 1, 1f / (1 + distance));
        }
      }
    }
    return levels;
  }

  private Walk walk(int[] levels, boolean backward) {
    return new Walk(
        levels, tried.computeIfAbsent(new Route(Tactic.of(levels), backward), this::build));
  }

  private double build(Route route) {
    PlacementCosts costs = new PlacementCosts(site, heatPrice.hotSpotW(), route.tactic());
    Plan plan =
        new Ant(
                site,
                replay.arrivals(),
                costs,
                hindsight,
                mechanisms.contains(Mechanism.PRICES),
                route.backward())
            .walk(site);
    Outcome outcome = SleepEpisode.run(site, replay.arrivals(), follower(plan));
    double costKwh = new Prices(heatPrice.hotSpotW(), 0).costKwh(outcome.total());
    if (best == null || costKwh < best.costKwh()) {
      best = new Result(plan, outcome, costKwh);
    }
    return costKwh;
  }

  /** A policy that carries out a plan of this episode. */
  public Controller follower(Plan plan) {
    PlacementCosts costs = new PlacementCosts(site, heatPrice.hotSpotW(), Tactic.PLAIN);
    return plan.start(site, costs, new Thermostat(site, heatPrice, replay));
  }
}
