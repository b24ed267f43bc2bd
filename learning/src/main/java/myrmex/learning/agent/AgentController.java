package myrmex.learning.agent;

import java.util.OptionalDouble;
import java.util.stream.IntStream;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.sleep.Choices;
import myrmex.learning.sleep.Controller;
import myrmex.learning.sleep.Outlook;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Thermostat;

/** The agent in one episode: it places jobs, sizes the pool of spares, and steers the supply. */
final class AgentController implements Controller {
  private final Agent agent;
  private final Outlook outlook;
  private final Thermostat thermostat;
  private final PoolValues pool;
  private final Placer placer;

  /** The sizes that the pool may have. */
  private final int[] sizes;

  private int kept;
  private int woken;

  AgentController(SleepPolicy policy, Site site, Replay replay) {
    this.agent = policy.agent();
    PlacementCosts costs = new PlacementCosts(site, policy.heat().hotSpotW(), agent.tactic());
    this.outlook = replay.outlook();
    this.thermostat = new Thermostat(site, policy.heat(), replay);
    this.pool = new PoolValues(site, costs, policy.waitW());
    this.placer = new Placer(agent, costs, pool);
    this.sizes =
        IntStream.concat(
                IntStream.iterate(
                    0,
                    size -> size < site.servers(),
                    size -> size + Math.max(1, (size + site.servers() / 200) / 5)),
                IntStream.of(site.servers()))
            .toArray();
  }

  Thermostat thermostat() {
    return thermostat;
  }

  static PoolValues.Demand demand(Servers servers, Outlook outlook) {
    return new PoolValues.Demand(
        outlook.recent(servers.nowS()), outlook.forecast(servers.nowS()), servers.fullness());
  }

  @Override
  public void place(Servers servers, Run run) {
    placer.place(servers, run, demand(servers, outlook));
  }

  @Override
  public void react(Servers servers) {
    while (servers.spares() < sizes[Math.min(woken, kept)] && !servers.asleep().isEmpty()) {
      servers.wake(placer.nextSpare(servers));
    }
  }

  @Override
  public void tick(Servers servers) {
    PoolValues.Demand demand = demand(servers, outlook);
    kept = deepest(demand, kept, false);
    woken = deepest(demand, woken, true);
    react(servers);
    Choices.sleepDownTo(servers, sizes[kept], 0);
  }

  /** The largest size at which the action beats sleep, searched from the last answer. */
  private int deepest(PoolValues.Demand demand, int last, boolean wakes) {
    int at = last;
    while (at > 0 && !pays(demand, at, wakes)) {
      at--;
    }
    while (at >= last && at + 1 < sizes.length && pays(demand, at + 1, wakes)) {
      at++;
    }
    return at;
  }

  private boolean pays(PoolValues.Demand demand, int size, boolean wakes) {
    return PoolValues.value(agent.pool(), pool.encode(demand, sizes[size], wakes)) > 0;
  }

  @Override
  public OptionalDouble supplyOffsetC(Servers servers) {
    SupplyChoice choice =
        new SupplyChoice(servers, thermostat.step(servers), outlook.forecast(servers.nowS()));
    return OptionalDouble.of(choice.best(agent.supply()));
  }
}
