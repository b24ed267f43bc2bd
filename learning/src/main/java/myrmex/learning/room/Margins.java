package myrmex.learning.room;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import myrmex.learning.thermal.Heat;
import myrmex.learning.thermal.Server;

/**
 * What a placement takes from the reward once its server has settled, by the room's own model: the
 * server's power, temperature and hot spot, its rack's cooling, and the warming of its neighbours.
 * Costs are times the number of servers, so they do not depend on the size of the room.
 */
public final class Margins {
  private static final double NUDGE = 0.01;

  private final Room room;
  private final Scenario scenario;
  private final Server typical;
  private final double[] perWatt;
  private final double[] perDegree;
  private final double[] perLoad;
  private final double busyTempC;
  private final double perBusyDegree;

  Margins(Room room) {
    this.room = room;
    this.scenario = room.scenario();
    this.typical = room.typical();
    RoomSize size = scenario.size();
    DoubleSummaryStatistics busy =
        IntStream.range(0, size.servers())
            .mapToObj(room::server)
            .filter(server -> server.free() < 1)
            .mapToDouble(Level::tempC)
            .summaryStatistics();
    this.busyTempC =
        busy.getCount() > 0
            ? busy.getAverage()
            : scenario.model().settled(typical, 0.5, 0.5).tempC();
    this.perBusyDegree =
        scenario.reward().perDegree()
            / Math.max(scenario.load(), (double) busy.getCount() / size.servers());
    this.perWatt = new double[size.racks()];
    this.perDegree = new double[size.racks()];
    this.perLoad = new double[size.racks()];
    for (int rack = 0; rack < size.racks(); rack++) {
      int first = rack * size.serversPerRack();
      Level level = room.rackOf(first);
      double overhead = scenario.cooling().overhead(level.tempC());
      perWatt[rack] = scenario.reward().perWatt() * (1 + overhead);
      perDegree[rack] =
          scenario.reward().perWatt()
              * level.powerW()
              * (scenario.cooling().overhead(level.tempC() + NUDGE) - overhead)
              / NUDGE;
      for (int server = first; server < first + size.serversPerRack(); server++) {
        Level own = room.server(server);
        Heat now = scenario.model().settled(room.learned(server), own.load(), level.load());
        Heat nudged =
            scenario.model().settled(room.learned(server), own.load(), level.load() + NUDGE);
        perLoad[rack] +=
            (smooth(rack, nudged, own.free()) - smooth(rack, now, own.free()))
                / NUDGE
                / size.serversPerRack();
      }
    }
  }

  /** The cost of a part on a server in this state, at the utilisation that is expected of it. */
  public double expected(int server, Level state, Part part) {
    return expected(room.learned(server), server, state, part);
  }

  /** The same on an empty server that is typical of the room. */
  public double typical(Part part) {
    return expected(typical, 0, new Level(0, 1, 0, 0), part);
  }

  /**
   * The cost of a placement at its measured utilisation, less what that would be on a typical
   * server.
   */
  public double excess(Placement placement) {
    int cores = placement.part().cores();
    return added(
            room.learned(placement.server()),
            placement.server(),
            room.without(placement),
            cores,
            placement.utilisation())
        - added(typical, 0, new Level(0, 1, 0, 0), cores, placement.utilisation());
  }

  private double expected(Server learned, int server, Level state, Part part) {
    return added(learned, server, state, part.cores(), part.expectedUtilisation());
  }

  private double added(Server learned, int server, Level state, int cores, double utilisation) {
    double share = (double) cores / scenario.size().coresPerServer();
    return cost(learned, server, state.load() + share * utilisation, state.free() - share)
        - cost(learned, server, state.load(), state.free());
  }

  private double cost(Server learned, int server, double load, double free) {
    int rack = scenario.size().rackOf(server);
    Heat heat = scenario.model().settled(learned, load, room.rackOf(server).load());
    double hotSpot =
        heat.tempC() >= scenario.reward().hotSpotC() ? 100 * scenario.reward().perHotSpotPct() : 0;
    return smooth(rack, heat, free) + perLoad[rack] * load + hotSpot;
  }

  private double smooth(int rack, Heat heat, double free) {
    return perWatt[rack] * heat.powerW()
        + perDegree[rack] * heat.tempC()
        + (free < 1 ? perBusyDegree * (heat.tempC() - busyTempC) : 0);
  }
}
