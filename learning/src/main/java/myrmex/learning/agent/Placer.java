package myrmex.learning.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import myrmex.learning.plan.Option;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.plan.Prospect;
import myrmex.learning.plan.Shortlist;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;

/**
 * The agent's choice of servers. To the network's value of a server it adds what happens at once:
 * the job's wait, the cost of waking, and the worth of a spare that is used up.
 */
final class Placer {
  /** The network values so many of the shortlist, which are the best by the estimate. */
  private static final int VALUED = 6;

  /** The share of the time that a server which may not sleep is taken to stand idle. */
  private static final double STUCK_SHARE = 0.3;

  /**
   * A spare is woken as for a typical job of this length, in a room that is half as full as usual.
   */
  private static final int SPARE_RUN_S = 3 * 3600;

  /** A server, what it costs at once, and that with the estimate of its run. */
  record Candidate(Option option, double promptJ, double estimatedJ) {}

  private final Agent agent;
  private final PlacementCosts costs;
  private final PoolValues pool;

  Placer(Agent agent, PlacementCosts costs, PoolValues pool) {
    this.agent = agent;
    this.costs = costs;
    this.pool = pool;
  }

  void place(Servers servers, Run run, PoolValues.Demand demand) {
    Controller.inParts(servers, run, cores -> choose(servers, run, cores, demand));
  }

  private int choose(Servers servers, Run run, int cores, PoolValues.Demand demand) {
    PlacementInputs inputs = new PlacementInputs(servers, costs, run.job(), cores);
    List<Candidate> candidates = candidates(servers, run, cores, demand, inputs);
    int best = candidates.get(0).option().server();
    double leastJ = Double.POSITIVE_INFINITY;
    for (Candidate candidate : candidates.size() > 1 ? candidates : List.<Candidate>of()) {
      double joules =
          candidate.promptJ()
              - inputs.unitJ() * agent.placement().value(inputs.encode(candidate.option()));
      if (joules < leastJ) {
        best = candidate.option().server();
        leastJ = joules;
      }
    }
    return best;
  }

  private double stuckJ(int seconds) {
    return STUCK_SHARE * costs.idleW() * seconds;
  }

  /** The sleeping server that makes the best spare. There has to be one. */
  int nextSpare(Servers servers) {
    Prospect typical =
        new Prospect(
            SPARE_RUN_S,
            PlacementCosts.TYPICAL_LOAD,
            servers.heat().offsetC(),
            PlacementCosts.USUAL_FULLNESS / 2);
    List<Integer> asleep = new ArrayList<>();
    Shortlist.offerAsleep(servers, asleep::add);
    return Collections.min(
        asleep,
        Comparator.comparingDouble(
            server ->
                costs.joules(new Option(server, true, 0, 0, 0), typical)
                    + stuckJ(servers.sleeplessS(server))));
  }

  /** With the best by the estimate first. */
  List<Candidate> candidates(
      Servers servers, Run run, int cores, PoolValues.Demand demand, PlacementInputs inputs) {
    int needed = Math.max(1, run.coresLeft() / servers.site().coresPerServer());
    // A job waits for its last server, so one that has to wake some may as well wake all.
    int startS = run.startS();
    if (needed > servers.spares() && cores == servers.site().coresPerServer()) {
      startS = Math.max(startS, servers.nowS() + servers.site().assumed().wakeS());
    }
    int soonestS = startS;
    int expectedS = run.job().logged().expectedS();
    int depth = servers.spares() - needed / 2;
    double spareJ =
        servers.spares() == 0
            ? 0
            : pool.unitJ()
                * PoolValues.worth(agent.pool(), pool.encode(demand, Math.max(1, depth), false));
    List<Candidate> best = new ArrayList<>();
    Shortlist.offer(
        servers,
        cores,
        server -> {
          int readyS = servers.readyS(server);
          double promptJ = pool.waitW() * Math.max(0, readyS - soonestS) / needed;
          int sleeplessS = servers.sleeplessS(server);
          if (servers.asleep().get(server)) {
            promptJ += pool.unitJ() * pool.wakeCost() + stuckJ(Math.max(0, sleeplessS - expectedS));
          } else if (servers.isEmpty(server)) {
            promptJ +=
                spareJ
                    + costs.idleW() * Math.max(0, soonestS - readyS)
                    - stuckJ(Math.min(sleeplessS, expectedS));
          }
          Option option = Option.expected(servers, server, cores);
          keepBest(
              best,
              new Candidate(option, promptJ, promptJ - inputs.unitJ() * inputs.estimate(option)));
        });
    return best;
  }

  private static void keepBest(List<Candidate> best, Candidate offered) {
    int rank = best.size();
    while (rank > 0 && offered.estimatedJ() < best.get(rank - 1).estimatedJ()) {
      rank--;
    }
    if (rank < VALUED) {
      best.add(rank, offered);
      best.subList(Math.min(VALUED, best.size()), best.size()).clear();
    }
  }
}
