package myrmex.learning.allocator;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import myrmex.learning.room.Level;
import myrmex.learning.room.Part;
import myrmex.learning.room.Reward;
import myrmex.learning.room.Room;
import myrmex.learning.room.Scenario;
import myrmex.learning.thermal.Heat;
import myrmex.learning.thermal.ThermalModel;

/** What the network is shown of a part on one server. No number depends on the size of the room. */
public final class Senses {
  /** The network's inputs, in order. */
  public static final List<String> NAMES =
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
                              .map(figure -> level + "_" + figure)))
          .toList();

  /** The input that {@link QNetwork} corrects. */
  static final int GREEDY_VALUE = 0;

  private static final int FIRST_TRAIT = 4;
  private static final int FIRST_LEVEL = 8;
  private static final double UNITS_PER_SERVER = 8;

  private final Room room;
  private final Heat idle;
  private final Heat span;
  private final float[][] traits;
  private final double unit;

  Senses(Room room) {
    this.room = room;
    Scenario scenario = room.scenario();
    ThermalModel model = scenario.model();
    Heat full = model.settled(room.typical(), 1, 0.5);
    this.idle = model.settled(room.typical(), 0, 0.5);
    this.span =
        new Heat(
            Math.max(1, full.powerW() - idle.powerW()), Math.max(1, full.tempC() - idle.tempC()));
    Reward reward = scenario.reward();
    this.unit =
        (reward.perWatt() * span.powerW()
                + reward.perDegree() * span.tempC()
                + 10 * reward.perHotSpotPct())
            / UNITS_PER_SERVER;
    this.traits = new float[room.servers()][];
    Arrays.setAll(
        traits,
        server -> {
          Heat low = model.settled(room.learned(server), 0, 0.5);
          Heat high = model.settled(room.learned(server), 1, 0.5);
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
   * Describes a part on a server in this state.
   *
   * @param typicalCost see {@link Margins#typical}
   */
  float[] describe(int server, Level state, Part part, double typicalCost) {
    float[] row = new float[NAMES.size()];
    row[GREEDY_VALUE] = value(room.margins().expected(server, state, part) - typicalCost);
    row[1] = 2f * part.cores() / room.scenario().size().coresPerServer() - 1;
    row[2] =
        (float) StrictMath.log((double) part.jobCores() / room.scenario().size().coresPerServer())
            / 2;
    row[3] = (float) (4 * part.expectedUtilisation() - 2);
    System.arraycopy(traits[server], 0, row, FIRST_TRAIT, traits[server].length);
    describe(state, row, FIRST_LEVEL);
    describe(room.rackOf(server), row, FIRST_LEVEL + 4);
    describe(room.whole(), row, FIRST_LEVEL + 8);
    return row;
  }

  private void describe(Level level, float[] row, int at) {
    row[at] = (float) (2 * level.load());
    row[at + 1] = (float) (2 * level.free() - 1);
    row[at + 2] = (float) (2 * (level.powerW() - idle.powerW()) / span.powerW());
    row[at + 3] = (float) (2 * (level.tempC() - idle.tempC()) / span.tempC());
  }
}
