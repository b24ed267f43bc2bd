package myrmex.learning.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Outlook;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;

/**
 * Records how many servers were in use over an episode. That hardly depends on the pool, so it
 * gives the outcome of every action on every spare, at any price of waiting.
 */
final class PoolRecorder implements SleepEpisode.Listener {
  /** The deepest spare that is sampled, as a share of the room. */
  private static final double DEEPEST = 0.4;

  /** The servers in use after a job came or went, and one over those that it added. */
  private record Change(int timeS, int used, double jobShare) {}

  private record Tick(int timeS, int used, int changes, PoolValues.Demand demand) {}

  private final Outlook outlook;
  private final List<Change> changes = new ArrayList<>();
  private final List<Tick> ticks = new ArrayList<>();
  private int used;

  PoolRecorder(Outlook outlook) {
    this.outlook = outlook;
  }

  @Override
  public void placed(Servers servers, Run run) {
    long added =
        run.parts().stream().filter(part -> servers.parts(part.server()).size() == 1).count();
    used += (int) added;
    changes.add(new Change(servers.nowS(), used, 1.0 / Math.max(1, added)));
  }

  @Override
  public void ended(Servers servers, Run run) {
    used -= (int) run.parts().stream().filter(part -> servers.isEmpty(part.server())).count();
  }

  void tick(Servers servers) {
    if (servers.nowS() >= 0) {
      ticks.add(
          new Tick(servers.nowS(), used, changes.size(), AgentController.demand(servers, outlook)));
    }
  }

  /** Up to so many transitions, each of one horizon. */
  List<Experience> sample(Site site, PlacementCosts costs, int count, SplittableRandom random) {
    List<Experience> experience = new ArrayList<>();
    double cheapest = Prices.WAITS_W.get(0);
    double range = Prices.WAITS_W.get(Prices.WAITS_W.size() - 1) / cheapest;
    for (int drawn = 0; drawn < count; drawn++) {
      PoolValues pool =
          new PoolValues(site, costs, cheapest * StrictMath.pow(range, random.nextDouble()));
      int horizon = (pool.horizonS() + Controller.TICK_S - 1) / Controller.TICK_S;
      int at = random.nextInt(ticks.size() - horizon);
      Tick from = ticks.get(at);
      Tick to = ticks.get(at + horizon);
      double uniform = random.nextDouble();
      int depth = 1 + (int) (DEEPEST * site.servers() * uniform * uniform * uniform);
      if (from.used() + depth <= site.servers()) {
        experience.add(transition(pool, from, to, depth, random.nextBoolean()));
      }
    }
    return experience;
  }

  private Experience transition(PoolValues pool, Tick from, Tick to, int depth, boolean wakes) {
    float[] state = pool.encode(from.demand(), depth, wakes);
    for (Change change : changes.subList(from.changes(), to.changes())) {
      if (change.used() >= from.used() + depth) {
        double elapsed = (double) (change.timeS() - from.timeS()) / (to.timeS() - from.timeS());
        return new Experience(
            Decision.POOL, state, (float) pool.gainOfUse(wakes, elapsed, change.jobShare()), null);
      }
    }
    return new Experience(
        Decision.POOL, state, 0, pool.encode(to.demand(), from.used() + depth - to.used(), false));
  }
}
