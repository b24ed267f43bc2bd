package myrmex.learning.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;

/**
 * A model, learned from the first 80% of the telemetry's time span and scored on the rest.
 *
 * @param leftOut how many gaps, and how many blank, impossible and stuck readings there were
 * @param unlearned servers with too few points, which the model does not hold
 * @param knownShare of the points, those up to {@code lastKnownTime}
 */
public record ThermalFit(
    ThermalModel model,
    List<Score> scores,
    Map<String, Long> leftOut,
    List<StuckSensor> stuck,
    List<String> unlearned,
    int trainingPoints,
    long lastKnownTime,
    double knownShare) {
  /** The name of the model among the methods. */
  public static final String NETWORK = "network";

  /** The readings that passed the screening. */
  public static final String KEPT = "kept";

  /** All readings of power or temperature, the impossible and stuck ones too. */
  public static final String UNSCREENED = "unscreened";

  private static final int FEWEST_POINTS = 12;
  private static final double MOST_SAMPLES = 500_000;

  /** A sensor, and how many of its readings were left out as stuck. */
  public record StuckSensor(String server, String sensor, long readings) {}

  /** A mean absolute error on {@link #KEPT}, on {@link #UNSCREENED} or in a band of load. */
  public record Score(String method, String metric, String readings, long points, double mae) {}

  /**
   * Learns and scores a model.
   *
   * @param steps of the optimiser
   * @throws BadInputException if too little of the telemetry is usable
   */
  public static ThermalFit of(Telemetry telemetry, int steps, long seed) throws IOException {
    Survey survey = new Survey(telemetry);
    long lastKnown = survey.lastKnownTime();
    Screening screening = survey.newScreening();
    List<Sample> training = new ArrayList<>();
    telemetry.scan(
        curve -> {
          Random random = new Random(curve.rank(seed));
          survey.samples(curve, screening).stream()
              .filter(sample -> sample.time() <= lastKnown && sample.isWhole())
              .filter(sample -> random.nextDouble() * survey.points() < MOST_SAMPLES)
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
        new ThermalNetwork(training, survey.servers().size(), steps, seed)) {
      network.train(new Random(seed));
      model = network.model(survey);
    }
    Errors errors = new Errors(model, training);
    telemetry.scan(
        curve ->
            survey.samples(curve, survey.newScreening()).stream()
                .filter(sample -> sample.time() > lastKnown)
                .forEach(errors::add));
    ThermalFit fit =
        new ThermalFit(
            new ThermalModel(
                model.units(),
                model.perInletC(),
                model.servers().stream()
                    .filter(server -> server.points() >= FEWEST_POINTS)
                    .toList(),
                model.coresPerServer()),
            errors.scores(),
            screening.counts(),
            screening.stuck(),
            model.servers().stream()
                .filter(server -> server.points() < FEWEST_POINTS)
                .map(Server::name)
                .toList(),
            training.size(),
            lastKnown,
            survey.knownShare());
    if (fit.mae(NETWORK, KEPT).size() < Sensor.PREDICTED.size()) {
      throw tooLittle("the last 20% of the time span has no usable point to score on", screening);
    }
    return fit;
  }

  private static BadInputException tooLittle(String problem, Screening screening) {
    String counts =
        screening.counts().entrySet().stream()
            .map(count -> count.getKey() + ": " + count.getValue())
            .collect(Collectors.joining(", "));
    return new BadInputException(
        "%s (%s). Ingest more telemetry, with load from 0 to 100, watts and degrees Celsius."
            .formatted(problem, counts));
  }

  /** A method's error on some readings, by metric. */
  public Map<String, Double> mae(String method, String readings) {
    Map<String, Double> errors = new LinkedHashMap<>();
    scores.stream()
        .filter(score -> score.method().equals(method) && score.readings().equals(readings))
        .forEach(score -> errors.put(score.metric(), score.mae()));
    return errors;
  }
}
