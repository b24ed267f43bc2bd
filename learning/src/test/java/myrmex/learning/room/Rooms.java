package myrmex.learning.room;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.learning.thermal.LoadFeatures;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;

/** Small rooms whose heat can be worked out by hand. */
public final class Rooms {
  public static final CoolingCurve COOLING =
      new CoolingCurve(List.of(new CoolingCurve.Point(50, 4)));
  public static final RewardWeights REWARD = new RewardWeights(0.2, 1, 0.5, 80);

  private Rooms() {}

  /**
   * Each server draws from 100 to 300 W, and goes from 30 degrees up by its own span, without
   * inertia.
   */
  public static ThermalModel model(double... spansC) {
    return new ThermalModel(
        List.of(new ThermalModel.Unit(new LoadFeatures(1, 0, 0, 0), 0, new ThermalState(2, 2))),
        new ThermalState(0, 1),
        IntStream.range(0, spansC.length)
            .mapToObj(
                i ->
                    new ServerModel(
                        "s" + i,
                        "r",
                        new ThermalState(100, 10),
                        new ThermalState(200, spansC[i]),
                        20,
                        100,
                        0,
                        1))
            .toList(),
        8);
  }

  /** A job of the first day, whose utilisation is known. */
  public static JobRequest job(int cores, int steps, double utilisation) {
    return new JobRequest(0, 0, steps, cores, (float) utilisation, (float) utilisation);
  }

  /** One day in one rack, with servers of eight cores. */
  public static Scenario rack(ThermalModel model, List<JobRequest> jobs) {
    return new Scenario(
        model,
        new RoomSize(1, model.servers().size(), 8),
        COOLING,
        REWARD,
        jobs,
        UtilisationDrift.NONE,
        0.6,
        1);
  }

  /** Busy and idle jobs of these sizes, on servers from cool to hot. */
  public static Scenario mixed(RoomSize size, double load, int... cores) {
    Random random = new Random(1);
    List<JobRequest> jobs =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    new JobRequest(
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
        UtilisationDrift.NONE,
        load,
        2);
  }
}
