package myrmex.learning.room;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.learning.thermal.Heat;
import myrmex.learning.thermal.Loads;
import myrmex.learning.thermal.Server;
import myrmex.learning.thermal.ThermalModel;

/** Small rooms whose heat can be worked out by hand. */
public final class Rooms {
  public static final Cooling COOLING = new Cooling(List.of(new Cooling.Point(50, 4)));
  public static final Reward REWARD = new Reward(0.2, 1, 0.5, 80);

  private Rooms() {}

  /**
   * Each server draws from 100 to 300 W, and goes from 30 degrees up by its own span, without
   * inertia.
   */
  public static ThermalModel model(double... spansC) {
    return new ThermalModel(
        List.of(new ThermalModel.Unit(new Loads(1, 0, 0, 0), 0, new Heat(2, 2))),
        new Heat(0, 1),
        IntStream.range(0, spansC.length)
            .mapToObj(
                i ->
                    new Server(
                        "s" + i, "r", new Heat(100, 10), new Heat(200, spansC[i]), 20, 100, 0, 1))
            .toList(),
        8);
  }

  /** A job of the first day, whose utilisation is known. */
  public static Request job(int cores, int steps, double utilisation) {
    return new Request(0, 0, steps, cores, (float) utilisation, (float) utilisation);
  }

  /** One day in one rack, with servers of eight cores. */
  public static Scenario rack(ThermalModel model, List<Request> jobs) {
    return new Scenario(
        model,
        new RoomSize(1, model.servers().size(), 8),
        COOLING,
        REWARD,
        jobs,
        Drift.NONE,
        0.6,
        1);
  }

  /** Busy and idle jobs of these sizes, on servers from cool to hot. */
  public static Scenario mixed(RoomSize size, double load, int... cores) {
    Random random = new Random(1);
    List<Request> jobs =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    new Request(
                        0,
                        random.nextInt(288),
                        6 + random.nextInt(80),
                        cores[random.nextInt(cores.length)],
                        i % 2,
                        i % 2))
            .toList();
    return new Scenario(
        model(random.doubles(24, 15, 48).toArray()),
        size,
        COOLING,
        REWARD,
        jobs,
        Drift.NONE,
        load,
        2);
  }
}
