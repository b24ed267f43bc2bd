package myrmex.learning.room;

import java.io.Serializable;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.ThermalModel;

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

  /** Those of each server by the telemetry, or else the default. */
  public static int coresOf(ThermalModel model) {
    return model.coresPerServer() == 0 ? DEFAULT.coresPerServer : model.coresPerServer();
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
