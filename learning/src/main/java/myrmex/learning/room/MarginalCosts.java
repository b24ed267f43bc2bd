package myrmex.learning.room;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalState;

/**
 * The reward that a placement costs in the steady state, by the thermal model. It counts the
 * server's power, temperature and hot spot, and to first order its rack's cooling and the warming
 * of its neighbours. Costs are multiplied by the number of servers, so they do not depend on the
 * room's size.
 */
public final class MarginalCosts {
  /** The step of the finite differences. */
  private static final double DELTA = 0.01;

  private final Room room;
  private final Scenario scenario;
  private final ServerModel typical;
  private final double[] perWatt;
  private final double[] perDegree;
  private final double[] perLoad;
  private final double busyTempC;
  private final double perBusyDegree;

  MarginalCosts(Room room) {
    this.room = room;
    this.scenario = room.scenario();
    this.typical = room.typical();
    RoomSize size = scenario.size();
    DoubleSummaryStatistics busy =
        IntStream.range(0, size.servers())
            .mapToObj(room::server)
            .filter(server -> server.free() < 1)
            .mapToDouble(ServerState::tempC)
            .summaryStatistics();
    this.busyTempC =
        busy.getCount() > 0
            ? busy.getAverage()
            : scenario.model().steadyState(typical, 0.5, 0.5).tempC();
    this.perBusyDegree =
        scenario.reward().perDegree()
            / Math.max(scenario.load(), (double) busy.getCount() / size.servers());
    this.perWatt = new double[size.racks()];
    this.perDegree = new double[size.racks()];
    this.perLoad = new double[size.racks()];
    for (int rack = 0; rack < size.racks(); rack++) {
      int first = rack * size.serversPerRack();
      ServerState level = room.rackOf(first);
      double overhead = scenario.cooling().overhead(level.tempC());
      perWatt[rack] = scenario.reward().perWatt() * (1 + overhead);
      perDegree[rack] =
          scenario.reward().perWatt()
              * level.powerW()
              * (scenario.cooling().overhead(level.tempC() + DELTA) - overhead)
              / DELTA;
      for (int server = first; server < first + size.serversPerRack(); server++) {
        ServerState own = room.server(server);
        ThermalState now =
            scenario.model().steadyState(room.modelOf(server), own.load(), level.load());
        ThermalState raised =
            scenario.model().steadyState(room.modelOf(server), own.load(), level.load() + DELTA);
        perLoad[rack] +=
            (linearCost(rack, raised, own.free()) - linearCost(rack, now, own.free()))
                / DELTA
                / size.serversPerRack();
      }
    }
  }

  /** The cost of a part on a server in this state, at the utilisation that is expected of it. */
  public double expected(int server, ServerState state, JobPart part) {
    return expected(room.modelOf(server), server, state, part);
  }

  /** The same on an empty server that is typical of the room. */
  public double typical(JobPart part) {
    return expected(typical, 0, new ServerState(0, 1, 0, 0), part);
  }

  /**
   * The cost of a placement at its measured utilisation, less what that would be on a typical
   * server.
   */
  public double excess(Placement placement) {
    int cores = placement.part().cores();
    return added(
            room.modelOf(placement.server()),
            placement.server(),
            room.without(placement),
            cores,
            placement.utilisation())
        - added(typical, 0, new ServerState(0, 1, 0, 0), cores, placement.utilisation());
  }

  private double expected(ServerModel model, int server, ServerState state, JobPart part) {
    return added(model, server, state, part.cores(), part.expectedUtilisation());
  }

  private double added(
      ServerModel model, int server, ServerState state, int cores, double utilisation) {
    double share = (double) cores / scenario.size().coresPerServer();
    return cost(model, server, state.load() + share * utilisation, state.free() - share)
        - cost(model, server, state.load(), state.free());
  }

  private double cost(ServerModel model, int server, double load, double free) {
    int rack = scenario.size().rackOf(server);
    ThermalState thermal = scenario.model().steadyState(model, load, room.rackOf(server).load());
    double hotSpot =
        thermal.tempC() >= scenario.reward().hotSpotC()
            ? 100 * scenario.reward().perHotSpotPct()
            : 0;
    return linearCost(rack, thermal, free) + perLoad[rack] * load + hotSpot;
  }

  private double linearCost(int rack, ThermalState thermal, double free) {
    return perWatt[rack] * thermal.powerW()
        + perDegree[rack] * thermal.tempC()
        + (free < 1 ? perBusyDegree * (thermal.tempC() - busyTempC) : 0);
  }
}
