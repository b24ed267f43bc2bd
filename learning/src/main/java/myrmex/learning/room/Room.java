package myrmex.learning.room;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.learning.thermal.LoadFeatures;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalState;
import org.jspecify.annotations.Nullable;

/** The state of a simulated room. Racks and the room as a whole are as of the last step. */
public final class Room {
  /** Jobs start and end, and power and temperature are updated, at steps of this length. */
  public static final int STEP_SECONDS = 300;

  static final int STEPS_PER_DAY = 86_400 / STEP_SECONDS;
  private static final LoadFeatures.Smoothing SMOOTHING = LoadFeatures.Smoothing.over(STEP_SECONDS);

  private final Scenario scenario;
  private final RoomSize size;
  private final ServerModel[] servers;
  private final ServerModel typical;
  private final int[] free;
  private final double[] load;
  private final LoadFeatures[] loadFeatures;
  private final ThermalState[] thermal;
  private final ServerState[] racks;
  private final List<Placement> running = new ArrayList<>();
  private ServerState mean;
  private int freeCores;
  private @Nullable MarginalCosts marginalCosts;

  /** An empty room that has cooled down. */
  Room(Scenario scenario) {
    this.scenario = scenario;
    this.size = scenario.size();
    this.servers =
        IntStream.range(0, size.servers()).mapToObj(scenario::serverAt).toArray(ServerModel[]::new);
    this.typical = scenario.model().typical();
    this.free = new int[servers.length];
    this.load = new double[servers.length];
    this.loadFeatures = new LoadFeatures[servers.length];
    this.thermal = new ThermalState[servers.length];
    this.racks = new ServerState[size.racks()];
    this.freeCores = size.cores();
    Arrays.fill(free, size.coresPerServer());
    Arrays.fill(loadFeatures, LoadFeatures.steadyState(0, 0));
    this.mean = updateThermalState();
  }

  public Scenario scenario() {
    return scenario;
  }

  public int servers() {
    return servers.length;
  }

  public ServerModel modelOf(int server) {
    return servers[server];
  }

  public ServerModel typical() {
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

  public boolean fits(int server, JobPart part) {
    return free[server] >= part.cores();
  }

  public ServerState server(int server) {
    return new ServerState(
        load[server],
        (double) free[server] / size.coresPerServer(),
        thermal[server].powerW(),
        thermal[server].tempC());
  }

  /** A server's steady state without one of its placements. */
  public ServerState without(Placement placement) {
    int server = placement.server();
    double rest = Math.max(0, load[server] - loadOf(placement));
    ThermalState steady =
        scenario.model().steadyState(servers[server], rest, rackOf(server).load());
    return new ServerState(
        rest,
        (double) (free[server] + placement.part().cores()) / size.coresPerServer(),
        steady.powerW(),
        steady.tempC());
  }

  public ServerState rackOf(int server) {
    return racks[size.rackOf(server)];
  }

  public ServerState mean() {
    return mean;
  }

  /** What placements would cost now. */
  public MarginalCosts marginalCosts() {
    if (marginalCosts == null) {
      marginalCosts = new MarginalCosts(this);
    }
    return marginalCosts;
  }

  /** The server with the least cost among those that have room; the first of several. */
  int cheapest(JobPart part, IntToDoubleFunction cost) {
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
    allocate(placement, 1);
  }

  /** Frees the cores of what has ended before this step. */
  void release(int step) {
    running.stream()
        .filter(placement -> placement.end() <= step)
        .forEach(placement -> allocate(placement, -1));
    running.removeIf(placement -> placement.end() <= step);
  }

  private void allocate(Placement placement, int sign) {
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
    mean = updateThermalState();
    marginalCosts = null;
  }

  private ServerState updateThermalState() {
    for (int rack = 0; rack < racks.length; rack++) {
      int from = rack * size.serversPerRack();
      int to = from + size.serversPerRack();
      double rackLoad = Arrays.stream(load, from, to).sum() / size.serversPerRack();
      for (int server = from; server < to; server++) {
        loadFeatures[server] = loadFeatures[server].next(load[server], rackLoad, SMOOTHING);
        thermal[server] =
            scenario
                .model()
                .predict(servers[server], loadFeatures[server], servers[server].inletC());
      }
      racks[rack] = ServerState.mean(from, to, this::server);
    }
    return ServerState.mean(0, racks.length, rack -> racks[rack]);
  }
}
