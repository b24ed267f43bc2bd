package myrmex.learning.room;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.learning.thermal.Heat;
import myrmex.learning.thermal.Loads;
import myrmex.learning.thermal.Server;
import org.jspecify.annotations.Nullable;

/** The state of a simulated room. Racks and the room as a whole are as of the last step. */
public final class Room {
  /** Jobs start and end, and heat is worked out, at steps of this length. */
  public static final int STEP_SECONDS = 300;

  static final int STEPS_PER_DAY = 86_400 / STEP_SECONDS;
  private static final Loads.Pace PACE = Loads.Pace.over(STEP_SECONDS);

  private final Scenario scenario;
  private final RoomSize size;
  private final Server[] servers;
  private final Server typical;
  private final int[] free;
  private final double[] load;
  private final Loads[] past;
  private final Heat[] heat;
  private final Level[] racks;
  private final List<Placement> running = new ArrayList<>();
  private Level whole;
  private int freeCores;
  private @Nullable Margins margins;

  /** An empty room that has cooled down. */
  public Room(Scenario scenario) {
    this.scenario = scenario;
    this.size = scenario.size();
    this.servers =
        IntStream.range(0, size.servers()).mapToObj(scenario::serverAt).toArray(Server[]::new);
    this.typical = scenario.model().typical();
    this.free = new int[servers.length];
    this.load = new double[servers.length];
    this.past = new Loads[servers.length];
    this.heat = new Heat[servers.length];
    this.racks = new Level[size.racks()];
    this.freeCores = size.cores();
    Arrays.fill(free, size.coresPerServer());
    Arrays.fill(past, Loads.settled(0, 0));
    this.whole = warm();
  }

  public Scenario scenario() {
    return scenario;
  }

  public int servers() {
    return servers.length;
  }

  public Server learned(int server) {
    return servers[server];
  }

  public Server typical() {
    return typical;
  }

  public int freeCores(int server) {
    return free[server];
  }

  int freeCores() {
    return freeCores;
  }

  int mostFreeCores() {
    return Arrays.stream(free).max().orElseThrow();
  }

  public boolean fits(int server, Part part) {
    return free[server] >= part.cores();
  }

  public Level server(int server) {
    return new Level(
        load[server],
        (double) free[server] / size.coresPerServer(),
        heat[server].powerW(),
        heat[server].tempC());
  }

  /** A server as it would have settled without one of its placements. */
  public Level without(Placement placement) {
    int server = placement.server();
    double rest = Math.max(0, load[server] - loadOf(placement));
    Heat settled = scenario.model().settled(servers[server], rest, rackOf(server).load());
    return new Level(
        rest,
        (double) (free[server] + placement.part().cores()) / size.coresPerServer(),
        settled.powerW(),
        settled.tempC());
  }

  public Level rackOf(int server) {
    return racks[size.rackOf(server)];
  }

  public Level whole() {
    return whole;
  }

  /** What placements would cost now. */
  public Margins margins() {
    if (margins == null) {
      margins = new Margins(this);
    }
    return margins;
  }

  /** The server with the least cost among those that have room; the first of several. */
  public int cheapest(Part part, IntToDoubleFunction cost) {
    int best = -1;
    double least = 0;
    for (int server = 0; server < servers.length; server++) {
      if (fits(server, part)) {
        double own = cost.applyAsDouble(server);
        if (best < 0 || own < least) {
          best = server;
          least = own;
        }
      }
    }
    return best;
  }

  double coolingW() {
    return size.serversPerRack()
        * Arrays.stream(racks)
            .mapToDouble(rack -> rack.powerW() * scenario.cooling().overhead(rack.tempC()))
            .sum();
  }

  void place(Placement placement) {
    int server = placement.server();
    if (server < 0 || server >= servers.length || !fits(server, placement.part())) {
      throw new IllegalStateException(
          "the policy chose server %d, which has no room for %d cores"
              .formatted(server, placement.part().cores()));
    }
    running.add(placement);
    hold(placement, 1);
  }

  /** Frees the cores of what has ended before this step. */
  void release(int step) {
    running.stream()
        .filter(placement -> placement.end() <= step)
        .forEach(placement -> hold(placement, -1));
    running.removeIf(placement -> placement.end() <= step);
  }

  private void hold(Placement placement, int sign) {
    free[placement.server()] -= sign * placement.part().cores();
    freeCores -= sign * placement.part().cores();
    load[placement.server()] += sign * loadOf(placement);
  }

  private double loadOf(Placement placement) {
    return placement.utilisation() * placement.part().cores() / size.coresPerServer();
  }

  /** Runs the placed jobs for this step. */
  void advance(int step) {
    Arrays.fill(load, 0);
    for (Placement placement : running) {
      placement.measure(scenario.drift(), step);
      load[placement.server()] += loadOf(placement);
    }
    whole = warm();
    margins = null;
  }

  private Level warm() {
    for (int rack = 0; rack < racks.length; rack++) {
      int from = rack * size.serversPerRack();
      int to = from + size.serversPerRack();
      double rackLoad = Arrays.stream(load, from, to).sum() / size.serversPerRack();
      for (int server = from; server < to; server++) {
        past[server] = past[server].next(load[server], rackLoad, PACE);
        heat[server] =
            scenario.model().heat(servers[server], past[server], servers[server].inletC());
      }
      racks[rack] = Level.mean(from, to, this::server);
    }
    return Level.mean(0, racks.length, rack -> racks[rack]);
  }
}
