package myrmex.learning.thermal;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;

/**
 * A model, learned from the first 80% of the telemetry's time span and scored on the rest.
 *
 * @param unlearned servers that the model leaves out, since they have too few usable training
 *     points
 * @param trainingShare the share of the points that lie up to {@code lastTrainingTime}
 */
public record ThermalFit(
    ThermalModel model,
    Findings findings,
    List<Score> scores,
    LeftOut leftOut,
    List<StuckSensor> stuck,
    List<String> unlearned,
    int trainingPoints,
    long lastTrainingTime,
    double trainingShare)
    implements Serializable {
  // The methods that are scored: the model, and three linear baselines.
  public static final String NETWORK = "network";
  public static final String POOLED_LINEAR = "pooled_linear";
  public static final String PER_SERVER_LINEAR = "per_server_linear";
  public static final String PER_SERVER_RECENT = "per_server_recent";

  /** The readings that passed the screening. */
  public static final String KEPT = "kept";

  /** All readings of power or temperature, the impossible and stuck ones too. */
  public static final String UNSCREENED = "unscreened";

  private static final int FEWEST_POINTS = 12;
  private static final double MOST_SAMPLES = 500_000;

  /** Gaps are counted in steps of one server, and the others in readings of one sensor. */
  public record LeftOut(long gaps, long blank, long impossible, long stuck)
      implements Serializable {}

  /** A sensor, and how many of its readings were left out as stuck. */
  public record StuckSensor(String server, String sensor, long readings) implements Serializable {}

  /** A mean absolute error on {@link #KEPT}, on {@link #UNSCREENED} or in a band of load. */
  public record Score(String method, String metric, String readings, long points, double mae)
      implements Serializable {}

  /**
   * Learns and scores a model.
   *
   * @param steps of the optimiser
   * @throws BadInputException if too little of the telemetry is usable
   */
  public static ThermalFit of(Telemetry telemetry, int steps, long seed) throws IOException {
    TelemetryProfile profile = new TelemetryProfile(telemetry);
    long lastTrainingTime = profile.lastTrainingTime();
    SensorScreening screening = profile.newScreening();
    List<Sample> training = new ArrayList<>();
    RoomHistory room = new RoomHistory();
    telemetry.scan(
        curve -> {
          List<Sample> samples = profile.samples(curve, screening);
          room.add(samples);
          Random random = new Random(curve.rank(seed));
          samples.stream()
              .filter(sample -> sample.time() <= lastTrainingTime && sample.isComplete())
              .filter(sample -> random.nextDouble() * profile.points() < MOST_SAMPLES)
              .forEach(training::add);
        });
    training.sort(Comparator.comparingInt(Sample::server));
    if (training.stream()
        .collect(Collectors.groupingBy(Sample::server, Collectors.counting()))
        .values()
        .stream()
        .noneMatch(points -> points >= FEWEST_POINTS)) {
      throw tooLittle(
          "no server has %d usable points in the first 80%% of the time span"
              .formatted(FEWEST_POINTS),
          screening);
    }
    ThermalModel model;
    try (ThermalNetwork network =
        new ThermalNetwork(training, profile.servers().size(), steps, seed)) {
      network.train(new Random(seed));
      model = network.model(profile);
    }
    TestErrors errors = new TestErrors(model, training);
    InletRegression inlet = new InletRegression(room);
    Inspection.Readings readings = new Inspection.Readings(room);
    telemetry.scan(
        curve -> {
          List<Sample> samples = profile.samples(curve, profile.newScreening());
          inlet.add(samples);
          readings.add(curve.name(), samples);
          samples.stream().filter(sample -> sample.time() > lastTrainingTime).forEach(errors::add);
        });
    InletEstimate estimate = inlet.estimate();
    ThermalFit fit =
        new ThermalFit(
            new ThermalModel(
                model.units(),
                model.perInletC(),
                model.servers().stream()
                    .filter(server -> server.points() >= FEWEST_POINTS)
                    .toList(),
                model.coresPerServer()),
            new Findings(estimate, readings.inspect(estimate.effect())),
            errors.scores(),
            screening.counts(),
            screening.stuck(),
            model.servers().stream()
                .filter(server -> server.points() < FEWEST_POINTS)
                .map(ServerModel::name)
                .toList(),
            training.size(),
            lastTrainingTime,
            profile.trainingShare());
    if (Double.isNaN(
        fit.mae(NETWORK, KEPT, Sensor.POWER_W) + fit.mae(NETWORK, KEPT, Sensor.CPU_TEMP_C))) {
      throw tooLittle("the last 20% of the time span has no usable point to score on", screening);
    }
    return fit;
  }

  private static BadInputException tooLittle(String problem, SensorScreening screening) {
    LeftOut counts = screening.counts();
    return new BadInputException(
        "%s (gaps: %d, blank: %d, impossible: %d, stuck: %d). Ingest more telemetry, with load from 0 to 100, watts and degrees Celsius, or widen any --since and --until."
            .formatted(
                problem, counts.gaps(), counts.blank(), counts.impossible(), counts.stuck()));
  }

  /** A method's mean absolute error on some readings of a sensor; NaN if there are none. */
  public double mae(String method, String readings, Sensor sensor) {
    return scores.stream()
        .filter(score -> score.method().equals(method) && score.readings().equals(readings))
        .filter(score -> score.metric().equals(sensor.toString()))
        .mapToDouble(Score::mae)
        .findFirst()
        .orElse(Double.NaN);
  }
}
