package myrmex.learning.forecast.training;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.forecast.Mixture;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Origin;

/** Trains a network on a training set, and keeps the last epoch that validation finds no worse. */
final class NetworkTraining {
  private static final int BATCH_ORIGINS = 512;
  private static final int FEWEST_RUNS = 16;
  private static final int FEWEST_BATCHES = 8;

  /** A small set is passed over several times in an epoch, to give the optimiser so many steps. */
  private static final int FEWEST_STEPS = 24;

  private static final double WARM_UP_STEPS = 20;

  /** A later epoch has the steadier weights, so it is kept unless its loss is higher by more. */
  private static final double NOISE = 0.01;

  /** A network whose loss has grown by this much has diverged. */
  private static final double DIVERGED = 20;

  private final Features features;
  private final Training.Effort effort;
  private final Examples examples;
  private final int runLength;

  /** Each curve has at least {@code CurveSplitter.FEWEST_POINTS} points. */
  NetworkTraining(Features features, List<Curve> curves, Training.Effort effort) {
    this.features = features;
    this.effort = effort;
    this.examples = new Examples(features, curves, effort);
    this.runLength = Network.runLength(features.encoding());
  }

  /**
   * Trains from the start's weights, as far as it has any.
   *
   * @throws BadInputException if the training diverges
   */
  TrainedNetwork run(Start start) {
    List<Examples.Run> runs = new ArrayList<>(examples.training());
    int size =
        Math.min(
            runs.size(),
            Math.min(
                BATCH_ORIGINS / runLength, Math.max(FEWEST_RUNS, runs.size() / FEWEST_BATCHES)));
    int steps = (int) Math.max(FEWEST_STEPS, effort.origins() / effort.epochs() / size / runLength);
    double allSteps = (double) steps * effort.epochs();
    Batch batch = new Batch(features, size);
    Random random = new Random(effort.seed());
    try (Dl4jNetwork network = new Dl4jNetwork(batch, effort.learningRate(), effort.seed())) {
      start.applyTo(network);
      Network best = network.weights();
      List<TrainedNetwork.Errors> errors = new ArrayList<>(List.of(validate(best)));
      int bestEpoch = 0;
      double least = errors.get(0).loss();
      int next = runs.size();
      for (int epoch = 1; epoch <= effort.epochs(); epoch++) {
        for (int step = 0; step < steps; step++, next += size) {
          if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the training was interrupted");
          }
          if (next + size > runs.size()) {
            Collections.shuffle(runs, random);
            next = 0;
          }
          batch.fill(examples, runs.subList(next, next + size), random);
          // The rate rises at first, and then falls in a straight line to 0.
          double done = (epoch - 1.0) * steps + step;
          network.fit(
              Math.min((done + 1) / Math.min(WARM_UP_STEPS, allSteps / 4), 1 - done / allSteps));
        }
        Network weights = network.weights();
        errors.add(validate(weights));
        requireNotDiverged(errors, epoch);
        least = Math.min(least, errors.get(epoch).loss());
        if (errors.get(epoch).loss() < Math.min(errors.get(0).loss(), (1 + NOISE) * least)) {
          best = weights;
          bestEpoch = epoch;
        }
      }
      return new TrainedNetwork(best, errors, bestEpoch);
    }
  }

  /** Runs the network as a forecast does, on the same examples each time. */
  private TrainedNetwork.Errors validate(Network network) {
    Random random = new Random(1);
    Candidates candidates = new Candidates(features);
    Mixture mixture = new Mixture(candidates.size());
    int perOrigin = new Leads(features).perOrigin();
    double errors = 0;
    double losses = 0;
    int count = 0;
    for (Examples.Run run : examples.validation()) {
      Network.Reader reader = network.new Reader(runLength);
      for (Origin origin : run.origins()) {
        reader.read(origin.recent());
        reader.pass(origin.recent());
        for (int number = 0; number < perOrigin; number++, count++) {
          Examples.Example example = examples.draw(run, origin, number, random);
          example.fill(candidates);
          double value = mixture.value(reader.outputs(candidates.row()), candidates.options());
          double error = Math.abs(value - example.actual());
          errors += error;
          losses += error * Examples.weightOf(origin, candidates.spread());
        }
      }
    }
    return new TrainedNetwork.Errors(errors / count, losses / count);
  }

  private static void requireNotDiverged(List<TrainedNetwork.Errors> errors, int epoch) {
    if (!(errors.get(epoch).loss() <= DIVERGED * (errors.get(0).loss() + 1))) {
      throw new BadInputException(
          "the training diverged in epoch %d: its error is far above that of an untrained network. Lower --learning-rate."
              .formatted(epoch));
    }
  }
}
