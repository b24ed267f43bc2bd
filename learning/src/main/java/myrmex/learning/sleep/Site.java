package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.thermal.InletEffect;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ServerRanking;
import myrmex.learning.thermal.ThermalModel;

/**
 * The servers and the cooling of a room. A server is known by its place in {@code slots}, and every
 * policy but round-robin prefers the earlier ones.
 */
public record Site(
    ThermalModel model,
    List<Slot> slots,
    int coresPerServer,
    CoolingCurve cooling,
    double hotSpotC,
    UtilisationDrift drift,
    InletEffect inlet,
    Assumptions assumed)
    implements Serializable {
  /** The supply is at most this far below that of the telemetry. */
  public static final double COLDEST_OFFSET_C = -5;

  /**
   * A server where it stands.
   *
   * @param position its place in the order of the racks
   */
  public record Slot(ServerModel server, int rack, int position) implements Serializable {}

  /** The room of a scenario, in the order of its racks. */
  public static Site of(Scenario scenario, InletEffect inlet, Assumptions assumed) {
    return of(
        scenario,
        IntStream.range(0, scenario.size().servers())
            .mapToObj(at -> new Slot(scenario.serverAt(at), scenario.size().rackOf(at), at))
            .toList(),
        inlet,
        assumed);
  }

  /** The same with these of the learned servers, in this order, and each in its own rack. */
  public static Site ofLearned(
      Scenario scenario, List<ServerModel> servers, InletEffect inlet, Assumptions assumed) {
    Set<ServerModel> chosen = Set.copyOf(servers);
    Map<String, Integer> racks = new HashMap<>();
    Map<ServerModel, Slot> slots = new HashMap<>();
    for (ServerModel server : scenario.model().servers()) {
      if (chosen.contains(server)) {
        racks.putIfAbsent(server.rack(), racks.size());
        slots.put(server, new Slot(server, racks.getOrDefault(server.rack(), 0), slots.size()));
      }
    }
    return of(
        scenario,
        servers.stream().map(server -> Objects.requireNonNull(slots.get(server))).toList(),
        inlet,
        assumed);
  }

  private static Site of(
      Scenario scenario, List<Slot> slots, InletEffect inlet, Assumptions assumed) {
    double idleW = scenario.model().steadyState(scenario.model().typical(), 0, 0).powerW();
    if (assumed.asleepW() >= idleW) {
      throw new BadInputException(
          "asleep_w is %.0f, and an idle server draws %.0f W, so sleep would save nothing. Check --assumptions."
              .formatted(assumed.asleepW(), idleW));
    }
    return new Site(
        scenario.model(),
        slots,
        scenario.size().coresPerServer(),
        scenario.cooling(),
        scenario.reward().hotSpotC(),
        scenario.drift(),
        inlet,
        assumed);
  }

  public int servers() {
    return slots.size();
  }

  public ServerModel server(int server) {
    return slots.get(server).server();
  }

  /** How many servers a job needs at least. */
  public int serversFor(int cores) {
    return (cores + coresPerServer - 1) / coresPerServer;
  }

  /** With its servers in the order of a {@link ServerRanking}. */
  public Site ranked(double wattsPerDegree) {
    int[] order =
        ServerRanking.of(model, slots.stream().map(Slot::server).toList(), wattsPerDegree);
    List<Slot> ordered = Arrays.stream(order).mapToObj(slots::get).toList();
    return new Site(model, ordered, coresPerServer, cooling, hotSpotC, drift, inlet, assumed);
  }

  public Site assuming(InletEffect otherInlet, Assumptions other) {
    return new Site(model, slots, coresPerServer, cooling, hotSpotC, drift, otherInlet, other);
  }

  public Site assuming(Assumptions.Figure figure, double value) {
    return assuming(inlet, assumed.with(figure, value));
  }

  public Site cooledBy(CoolingCurve other) {
    return new Site(model, slots, coresPerServer, other, hotSpotC, drift, inlet, assumed);
  }

  /** How far the supply may rise before the warmest inlet is at its limit. */
  public double warmestOffsetC() {
    double warmest = slots.stream().mapToDouble(slot -> slot.server().inletC()).max().orElseThrow();
    return Math.max(0, assumed.inletLimitC() - warmest);
  }

  /** What the cooling takes at this offset, as a share of what it takes at none. */
  public double coolingFactor(double offsetC) {
    return StrictMath.pow(1 + assumed.coolingGainPct() / 100, -offsetC);
  }
}
