package myrmex.learning.allocator;

import java.util.List;
import java.util.Random;

/**
 * Double Q-learning on minibatches of replayed transitions. The target of a transition is {@code
 * reward + LATER_PARTS * laterValueChange}.
 */
final class QLearning {
  private static final int BATCH = 256;
  private static final int TARGET_UPDATE_STEPS = 50;

  /** A transition samples one later part, but an occupied server is denied to several. */
  private static final float LATER_PARTS = 12;

  /**
   * A network after some steps.
   *
   * @param loss the mean squared error of its last steps
   */
  record Result(QNetwork network, double loss) {}

  private QLearning() {}

  /**
   * Trains a network for this many more steps of Adam.
   *
   * @throws IllegalStateException if the training diverges
   */
  static Result run(
      QNetwork start, List<Transition> replay, int steps, double learningRate, long seed) {
    if (replay.isEmpty()) {
      return new Result(start, 0);
    }
    try (Optimiser optimiser = new Optimiser(start, learningRate)) {
      Random random = new Random(seed);
      QNetwork online = start;
      QNetwork target = start;
      double loss = 0;
      for (int step = 0; step < steps; step++) {
        target = step % TARGET_UPDATE_STEPS == 0 ? online : target;
        List<Transition> batch =
            random.ints(BATCH, 0, replay.size()).mapToObj(replay::get).toList();
        loss +=
            (fit(optimiser, batch, online, target) - loss)
                / Math.min(TARGET_UPDATE_STEPS, step + 1);
        online = optimiser.weights();
      }
      if (!Double.isFinite(loss)) {
        throw new IllegalStateException("the allocator's training diverged; try another --seed");
      }
      return new Result(online, loss);
    }
  }

  /** Returns the mean squared error before the step. */
  private static double fit(
      Optimiser optimiser, List<Transition> batch, QNetwork online, QNetwork target) {
    float[] corrections = new float[batch.size()];
    double squares = 0;
    for (int i = 0; i < batch.size(); i++) {
      Transition transition = batch.get(i);
      float targetValue =
          transition.reward() + LATER_PARTS * transition.laterValueChange(online, target);
      corrections[i] = targetValue - transition.state()[Features.GREEDY_VALUE];
      double error = targetValue - online.value(transition.state());
      squares += error * error;
    }
    optimiser.step(batch.stream().map(Transition::state).toList(), corrections);
    return squares / batch.size();
  }
}
