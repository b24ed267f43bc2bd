package myrmex.learning.room;

import java.io.Serializable;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.ThermalModel;
import org.jspecify.annotations.Nullable;

/** How large a room is. */
public record RoomSize(int racks, int serversPerRack, int coresPerServer) implements Serializable {
  /** Sixteen racks of 72 servers, each with 24 cores. */
  public static final RoomSize DEFAULT = new RoomSize(16, 72, 24);

  private static final int MOST_SERVERS = 20_000;
  private static final int MOST_CORES = 1024;

  public RoomSize {
    BadInputException.requireWithin("--racks", racks, 1, MOST_SERVERS);
    BadInputException.requireWithin("--servers-per-rack", serversPerRack, 1, MOST_SERVERS);
    BadInputException.requireWithin(
        "--racks times --servers-per-rack", (long) racks * serversPerRack, 1, MOST_SERVERS);
    BadInputException.requireWithin("--cores-per-server", coresPerServer, 1, MOST_CORES);
  }

  /**
   * So many servers of a model, for a simulation that takes the racks from elsewhere.
   *
   * @param cores of each server; null for those of the model, or else the default
   */
  public static RoomSize ofOneRack(int servers, @Nullable Integer cores, ThermalModel model) {
    int learned = model.coresPerServer() == 0 ? DEFAULT.coresPerServer : model.coresPerServer();
    return new RoomSize(1, servers, cores == null ? learned : cores);
  }

  public int servers() {
    return racks * serversPerRack;
  }

  public int cores() {
    return servers() * coresPerServer;
  }

  public int rackOf(int server) {
    return server / serversPerRack;
  }
}
