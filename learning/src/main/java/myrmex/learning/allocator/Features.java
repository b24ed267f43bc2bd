package myrmex.learning.allocator;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import myrmex.learning.room.JobPart;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.Room;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.ServerState;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;

/**
 * Encodes a part on one server as the network's observation, with each feature scaled to about -2
 * to 2. No feature depends on the room's size.
 */
final class Features {
  /** The network's inputs, in order. */
  static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  "greedy_value",
                  "part_cores",
                  "job_size",
                  "job_expected_load",
                  "idle_power",
                  "idle_temp",
                  "full_power",
                  "full_temp"),
              Stream.of("server", "rack", "room")
                  .flatMap(
                      level ->
                          Stream.of("load", "free", "power", "temp")
                              .map(metric -> level + "_" + metric)))
          .toList();

  /** The input that {@link QNetwork} corrects. */
  static final int GREEDY_VALUE = 0;

  private static final int FIRST_SERVER_FEATURE = 4;
  private static final int FIRST_LEVEL = 8;
  private static final double UNITS_PER_SERVER = 8;

  private final Room room;
  private final ThermalState idle;
  private final ThermalState span;
  private final float[][] serverFeatures;
  private final double unit;

  Features(Room room) {
    this.room = room;
    Scenario scenario = room.scenario();
    ThermalModel model = scenario.model();
    ThermalState full = model.steadyState(room.typical(), 1, 0.5);
    this.idle = model.steadyState(room.typical(), 0, 0.5);
    this.span =
        new ThermalState(
            Math.max(1, full.powerW() - idle.powerW()), Math.max(1, full.tempC() - idle.tempC()));
    RewardWeights reward = scenario.reward();
    this.unit =
        (reward.perWatt() * span.powerW()
                + reward.perDegree() * span.tempC()
                + 10 * reward.perHotSpotPct())
            / UNITS_PER_SERVER;
    this.serverFeatures = new float[room.servers()][];
    Arrays.setAll(
        serverFeatures,
        server -> {
          ThermalState low = model.steadyState(room.modelOf(server), 0, 0.5);
          ThermalState high = model.steadyState(room.modelOf(server), 1, 0.5);
          return new float[] {
            (float) (8 * (low.powerW() - idle.powerW()) / span.powerW()),
                (float) (4 * (low.tempC() - idle.tempC()) / span.tempC()),
            (float) (8 * (high.powerW() - full.powerW()) / span.powerW()),
                (float) (4 * (high.tempC() - full.tempC()) / span.tempC())
          };
        });
  }

  boolean isOf(Room other) {
    return room == other;
  }

  /** A cost of {@link Margins} as a value in the network's own unit. */
  float value(double cost) {
    return (float) (-cost / unit);
  }

  /**
   * The observation of a part on a server in this state.
   *
   * @param typicalCost see {@link Margins#typical}
   */
  float[] encode(int server, ServerState state, JobPart part, double typicalCost) {
    float[] row = new float[NAMES.size()];
    row[GREEDY_VALUE] = value(room.marginalCosts().expected(server, state, part) - typicalCost);
    row[1] = 2f * part.cores() / room.scenario().size().coresPerServer() - 1;
    row[2] =
        (float) StrictMath.log((double) part.jobCores() / room.scenario().size().coresPerServer())
            / 2;
    row[3] = (float) (4 * part.expectedUtilisation() - 2);
    System.arraycopy(
        serverFeatures[server], 0, row, FIRST_SERVER_FEATURE, serverFeatures[server].length);
    encode(state, row, FIRST_LEVEL);
    encode(room.rackOf(server), row, FIRST_LEVEL + 4);
    encode(room.mean(), row, FIRST_LEVEL + 8);
    return row;
  }

  private void encode(ServerState level, float[] row, int at) {
    row[at] = (float) (2 * level.load());
    row[at + 1] = (float) (2 * level.free() - 1);
    row[at + 2] = (float) (2 * (level.powerW() - idle.powerW()) / span.powerW());
    row[at + 3] = (float) (2 * (level.tempC() - idle.tempC()) / span.tempC());
  }
}
