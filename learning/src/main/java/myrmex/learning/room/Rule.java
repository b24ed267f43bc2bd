package myrmex.learning.room;

import java.util.Locale;
import java.util.Random;

/** The heuristic policies that the trained one is compared with. */
public enum Rule {
  /** The next server with room after the one chosen last. */
  ROUND_ROBIN,
  RANDOM,
  FIRST_FIT,
  /** The lowest CPU temperature now. */
  COOLEST_FIRST,
  /**
   * The first with room in one order: by what a job of mean utilisation would cost on each server.
   */
  FIXED_RANKING,
  /**
   * One order for busy jobs and one for idle jobs, which leaves the best servers to the busy ones.
   */
  MATCHED_RANKING,
  /** The least loss of reward, by the room's own model. */
  GREEDY,
  /** The same, with a charge for a server that a later busy job would want. */
  RESERVING_GREEDY;

  /** A policy for one episode. */
  public Policy start(Scenario scenario, long seed) {
    return switch (this) {
      case ROUND_ROBIN -> roundRobin();
      case RANDOM -> random(new Random(seed));
      case FIRST_FIT -> (room, part) -> room.cheapest(part, server -> server);
      case COOLEST_FIRST ->
          (room, part) -> room.cheapest(part, server -> room.server(server).tempC());
      case FIXED_RANKING -> new RankingPolicies(scenario).fixed();
      case MATCHED_RANKING -> new RankingPolicies(scenario).matched();
      case RESERVING_GREEDY -> new RankingPolicies(scenario).reservingGreedy();
      case GREEDY ->
          (room, part) ->
              room.cheapest(
                  part, server -> room.marginalCosts().expected(server, room.server(server), part));
    };
  }

  private static Policy roundRobin() {
    int[] last = {-1};
    return (room, part) -> {
      last[0] = room.cheapest(part, server -> Math.floorMod(server - last[0] - 1, room.servers()));
      return last[0];
    };
  }

  private static Policy random(Random random) {
    return (room, part) -> room.cheapest(part, server -> random.nextDouble());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
