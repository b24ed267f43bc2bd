package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.features.Encoding;
import org.nd4j.linalg.api.ndarray.INDArray;

/**
 * Trains a network on a training set, and keeps the epoch with the least validation error.
 *
 * @param epochs the most passes over the set
 */
public record Training(int epochs, double learningRate, long seed) implements Serializable {
  /** A learning rate that suits the network. */
  public static final double USUAL_RATE = 0.0015;

  private static final int SEQUENCE_ROWS = 8;
  private static final int BATCH_SEQUENCES = 256;

  /**
   * A small set is passed over several times in an epoch, to give the optimiser this many steps.
   */
  private static final int FEWEST_BATCHES = 8;

  private static final int PATIENCE = 6;

  /** Fine-tuning takes smaller steps, and stops sooner. */
  private static final double FINE_TUNING_RATE = 0.25;

  private static final int FINE_TUNING_PATIENCE = 3;

  /**
   * An epoch's network is a moving average of the weights, which evens out the noise of absolute
   * error.
   */
  private static final double AVERAGED_EPOCHS = 1.5;

  /** A network that is this many times worse than no network has diverged. */
  private static final double DIVERGED = 20;

  /**
   * A trained network, and its learning curve.
   *
   * @param errors the validation MAE at the start, and after each epoch
   * @param bestEpoch the epoch that the network is from; 0 is the start
   */
  public record Result(Lstm network, double[] errors, int bestEpoch) implements Serializable {}

  public Training {
    if (epochs < 1) {
      throw new BadInputException("--epochs is " + epochs + "; it must be at least 1.");
    }
    if (!(learningRate > 0 && learningRate < Double.POSITIVE_INFINITY)) {
      throw new BadInputException(
          "--learning-rate is " + learningRate + "; it must be a number above 0.");
    }
  }

  /**
   * Trains from random weights.
   *
   * @param curves each of at least {@link CurveSplitter#FEWEST_POINTS} points
   * @throws BadInputException if the training diverges
   */
  public Result run(Encoding encoding, List<Curve> curves) {
    try (Dl4jNetwork network =
        new Dl4jNetwork(encoding.width() / encoding.stepsPerRow(), learningRate, seed)) {
      return train(network, encoding, new Examples(encoding, curves), PATIENCE);
    }
  }

  /** As {@link #run}, but from a trained network, which it returns if no epoch does better. */
  Result fineTune(Lstm start, Encoding encoding, List<Curve> curves) {
    try (Dl4jNetwork network =
        new Dl4jNetwork(
            encoding.width() / encoding.stepsPerRow(), FINE_TUNING_RATE * learningRate, seed)) {
      network.setWeights(start);
      return train(network, encoding, new Examples(encoding, curves), FINE_TUNING_PATIENCE);
    }
  }

  private Result train(Dl4jNetwork network, Encoding encoding, Examples examples, int patience) {
    Random random = new Random(seed);
    INDArray average = network.parameters().dup();
    Lstm best = network.weights();
    List<Double> errors = new ArrayList<>(List.of(validate(best, examples)));
    int bestEpoch = 0;
    long steps = 0;
    for (int epoch = 1; epoch <= epochs && epoch - bestEpoch <= patience; epoch++) {
      List<List<Batch.Sequence>> batches = shuffled(examples, encoding, random);
      for (List<Batch.Sequence> batch : batches) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("the training was interrupted");
        }
        network.fit(Batch.of(examples, batch, rowsOf(encoding), encoding.stepsPerRow()));
        double kept = 1 - 1 / Math.min(AVERAGED_EPOCHS * batches.size(), 1 + steps++ / 4.0);
        average.subi(network.parameters()).muli(kept).addi(network.parameters());
      }
      Lstm averaged = weightsOf(average, network);
      errors.add(validate(averaged, examples));
      requireNotDiverged(errors.get(epoch), examples, epoch);
      if (errors.get(epoch) < errors.get(bestEpoch)) {
        best = averaged;
        bestEpoch = epoch;
      }
    }
    return new Result(
        best,
        errors.stream().mapToDouble(error -> error * encoding.changes()[0]).toArray(),
        bestEpoch);
  }

  private static int rowsOf(Encoding encoding) {
    return encoding.stepsPerRow() == 1 ? SEQUENCE_ROWS : 1;
  }

  /** The batches of one epoch. Curves are cut at other places in each. */
  private static List<List<Batch.Sequence>> shuffled(
      Examples examples, Encoding encoding, Random random) {
    int rows = rowsOf(encoding);
    int size = BATCH_SEQUENCES * SEQUENCE_ROWS / rows;
    List<List<Batch.Sequence>> batches = new ArrayList<>();
    while (batches.size() < FEWEST_BATCHES) {
      List<Batch.Sequence> sequences = new ArrayList<>();
      for (Examples.Span span : examples.spans()) {
        for (int first = span.first() - random.nextInt(rows); first < span.split(); first += rows) {
          sequences.add(
              new Batch.Sequence(
                  Math.max(span.first(), first), Math.min(span.split(), first + rows)));
        }
      }
      Collections.shuffle(sequences, random);
      long count = (sequences.size() + size - 1L) / size;
      for (long i = 0; i < count; i++) {
        batches.add(
            sequences.subList(
                (int) (i * sequences.size() / count), (int) ((i + 1) * sequences.size() / count)));
      }
    }
    return batches;
  }

  private static Lstm weightsOf(INDArray parameters, Dl4jNetwork network) {
    try (INDArray own = network.parameters().dup()) {
      network.parameters().assign(parameters);
      Lstm weights = network.weights();
      network.parameters().assign(own);
      return weights;
    }
  }

  /** Runs the network as a forecast does. */
  private static double validate(Lstm network, Examples examples) {
    List<Examples.Span> spans = examples.spans();
    double[] forecasts = new double[spans.get(spans.size() - 1).end()];
    for (Examples.Span span : spans) {
      Lstm.State state = network.initialState();
      for (int row = Math.max(span.first(), span.split() - Lstm.WARM_UP); row < span.end(); row++) {
        forecasts[row] = network.predict(examples.inputs(row), state);
      }
    }
    return examples.validationError(row -> forecasts[row]);
  }

  private static void requireNotDiverged(double error, Examples examples, int epoch) {
    double scale = examples.validationRows().mapToDouble(examples::weight).average().orElseThrow();
    if (!(error <= DIVERGED * (examples.validationError(row -> 0) + scale))) {
      throw new BadInputException(
          "the training diverged in epoch %d: its error is far above that of an untrained network. Lower --learning-rate."
              .formatted(epoch));
    }
  }
}
