package myrmex.learning.agent;

import java.util.List;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.ServerNow;
import myrmex.learning.room.TimedJob;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.DemandForecast;
import myrmex.learning.sleep.Job;
import myrmex.learning.sleep.RecentDemand;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;

/**
 * Asks the agent where one job goes, given the present state of a room that sleeps.
 *
 * @param site as the rules have prepared it
 * @param states one for each server, in the order of the racks
 * @param offsetC how far the supply is above that of the telemetry
 * @param recent the {@link RecentDemand#features}
 */
public record PresentSite(Site site, List<ServerNow> states, double offsetC, float[] recent) {
  /** The parts of a job, for which the room has enough free cores. */
  public List<Run.Part> place(
      SleepPolicy policy, DemandForecast forecast, int cores, double utilisation, int seconds) {
    Servers servers = servers();
    PlacementCosts costs =
        new PlacementCosts(site, policy.heat().hotSpotW(), policy.agent().tactic());
    Run run = run(cores, utilisation, seconds);
    new Placer(policy.agent(), costs, new PoolValues(site, costs, policy.waitW()))
        .place(
            servers, run, new PoolValues.Demand(recent, forecast.rate(recent), servers.fullness()));
    return run.parts();
  }

  /** At time 0. Those that sleep went to sleep long before, and those that wake are half way. */
  private Servers servers() {
    int wakeS = site.assumed().wakeS();
    Servers servers =
        new Servers(
            site.assuming(Assumptions.Figure.CYCLES_PER_DAY, 1),
            -wakeS - site.assumed().suspendS(),
            offsetC);
    for (int server = 0; server < site.servers(); server++) {
      if (stateOf(server).power() != ServerNow.Power.AWAKE) {
        servers.sleep(server);
      }
    }
    servers.advanceTo(-wakeS / 2);
    for (int server = 0; server < site.servers(); server++) {
      if (stateOf(server).power() == ServerNow.Power.WAKING) {
        servers.wake(server);
      }
    }
    servers.advanceTo(0);
    for (int server = 0; server < site.servers(); server++) {
      ServerNow state = stateOf(server);
      int held = site.coresPerServer() - state.freeCores();
      if (held > 0) {
        servers.allocate(
            run(held, state.utilisation(site.coresPerServer()), (int) state.heldS()), server, held);
      }
    }
    return servers;
  }

  private ServerNow stateOf(int server) {
    return states.get(site.slots().get(server).position());
  }

  private static Run run(int cores, double utilisation, int seconds) {
    JobRequest request = new JobRequest(0, 0, 1, cores, (float) utilisation, (float) utilisation);
    return new Run(
        new Job(0, new TimedJob(request, 0, seconds, seconds, (float) utilisation), 0, 0, seconds),
        0);
  }
}
