package myrmex.learning.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import myrmex.learning.sleep.Arrivals;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Heat;
import myrmex.learning.sleep.Job;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SteadyStates;
import myrmex.learning.sleep.Thermostat;

/**
 * The servers of every job of an episode. Carried out, it wakes each server just before it is
 * needed, so that jobs start as they do in a room that is always on.
 *
 * @param parts for each job by its number; none for one that gets no cores before the end
 */
public record Plan(Arrivals arrivals, List<List<Run.Part>> parts) {
  private record Wake(int timeS, int server, int neededS) {}

  /** A policy for the episode that was planned. */
  public Controller start(Site site, PlacementCosts costs, Thermostat thermostat) {
    List<Wake> wakes = new ArrayList<>();
    SteadyStates steady = new SteadyStates(site);
    double warmestC = site.warmestOffsetC();
    for (Job job : arrivals.jobs()) {
      for (Run.Part part : parts.get(job.number())) {
        double coolingSteps =
            (warmestC - steady.ceilingC(part.server())) / site.assumed().supplyStepC();
        double leadS = Math.max(site.assumed().wakeS(), Math.ceil(coolingSteps) * Heat.STEP_S);
        wakes.add(
            new Wake(job.dueS() - (int) leadS - Controller.TICK_S, part.server(), job.dueS()));
      }
    }
    wakes.sort(Comparator.comparingInt(Wake::timeS));
    return new Follower(site, wakes, costs.cycleJ() / costs.idleW(), thermostat, parts);
  }

  private static final class Follower implements Controller {
    private final Deque<Wake> coming;
    private final List<Deque<Wake>> ofServer;
    private final double breakEvenS;
    private final Thermostat thermostat;
    private final List<List<Run.Part>> parts;

    Follower(
        Site site,
        List<Wake> wakes,
        double breakEvenS,
        Thermostat thermostat,
        List<List<Run.Part>> parts) {
      this.coming = new ArrayDeque<>(wakes);
      this.ofServer =
          IntStream.range(0, site.servers())
              .<Deque<Wake>>mapToObj(server -> new ArrayDeque<>())
              .toList();
      this.breakEvenS = Math.max(breakEvenS, site.assumed().suspendS());
      this.thermostat = thermostat;
      this.parts = parts;
      wakes.forEach(wake -> ofServer.get(wake.server()).add(wake));
    }

    @Override
    public void place(Servers servers, Run run) {
      for (Run.Part part : parts.get(run.job().number())) {
        servers.allocate(run, part.server(), part.cores());
      }
    }

    @Override
    public void tick(Servers servers) {
      while (!coming.isEmpty() && coming.getFirst().timeS() <= servers.nowS()) {
        int server = coming.removeFirst().server();
        if (servers.asleep().get(server)) {
          servers.wake(server);
        }
      }
      BitSet idle = servers.idle();
      for (int server = idle.nextSetBit(0); server >= 0; server = idle.nextSetBit(server + 1)) {
        Deque<Wake> own = ofServer.get(server);
        while (!own.isEmpty() && own.getFirst().neededS() <= servers.nowS()) {
          own.removeFirst();
        }
        if (own.isEmpty() || own.getFirst().timeS() - servers.nowS() > breakEvenS) {
          servers.sleep(server);
        }
      }
    }

    @Override
    public OptionalDouble supplyOffsetC(Servers servers) {
      return thermostat.steer(servers);
    }
  }
}
