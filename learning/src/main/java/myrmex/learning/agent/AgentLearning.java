package myrmex.learning.agent;

import java.util.List;
import java.util.Random;
import myrmex.learning.allocator.Optimiser;
import myrmex.learning.allocator.QNetwork;

/** Fits each of the agent's networks to minibatches of replayed transitions. */
final class AgentLearning {
  private static final int BATCH = 256;
  private static final int TARGET_UPDATE_STEPS = 50;

  /**
   * The agent after some steps.
   *
   * @param loss the mean squared error of the last steps, summed over the networks
   */
  record Result(Agent agent, double loss) {}

  private final List<Experience> replay;
  private final int steps;
  private final double learningRate;
  private final Random random;
  private double loss;

  private AgentLearning(List<Experience> replay, int steps, double learningRate, long seed) {
    this.replay = replay;
    this.steps = steps;
    this.learningRate = learningRate;
    this.random = new Random(seed);
  }

  /**
   * Takes so many steps of Adam on each network.
   *
   * @throws IllegalStateException if the training diverges
   */
  static Result run(
      Agent start, List<Experience> replay, int steps, double learningRate, long seed) {
    AgentLearning learning = new AgentLearning(replay, steps, learningRate, seed);
    Agent agent =
        new Agent(
            start.tactic(),
            learning.fit(Decision.PLACEMENT, start.placement()),
            learning.fit(Decision.POOL, start.pool()),
            learning.fit(Decision.SUPPLY, start.supply()));
    if (!Double.isFinite(learning.loss)) {
      throw new IllegalStateException("the agent's training diverged; try another --seed");
    }
    return new Result(agent, learning.loss);
  }

  private QNetwork fit(Decision decision, QNetwork start) {
    List<Experience> own = replay.stream().filter(each -> each.decision() == decision).toList();
    if (own.isEmpty()) {
      return start;
    }
    try (Optimiser optimiser = new Optimiser(start, learningRate)) {
      QNetwork online = start;
      QNetwork target = start;
      double ownLoss = 0;
      for (int step = 0; step < steps; step++) {
        target = step % TARGET_UPDATE_STEPS == 0 ? online : target;
        List<Experience> batch = random.ints(BATCH, 0, own.size()).mapToObj(own::get).toList();
        float[] residuals = new float[BATCH];
        double squares = 0;
        for (int i = 0; i < BATCH; i++) {
          float[] state = batch.get(i).state();
          float value = online.value(state);
          double error = error(batch.get(i), value, target);
          residuals[i] = (float) (value + error - state[0]);
          squares += error * error;
        }
        optimiser.step(batch.stream().map(Experience::state).toList(), residuals);
        ownLoss += (squares / BATCH - ownLoss) / Math.min(TARGET_UPDATE_STEPS, step + 1);
        online = optimiser.weights();
      }
      loss += ownLoss;
      return online;
    }
  }

  /** The pool's network gives a logarithm, so its error is that of a Poisson regression. */
  private static double error(Experience experience, float value, QNetwork target) {
    if (experience.decision() != Decision.POOL) {
      return experience.reward() - value;
    }
    float[] next = experience.next();
    double gain = experience.reward() + (next == null ? 0 : PoolValues.worth(target, next));
    return (gain - StrictMath.exp(Math.min(10, value))) / PoolValues.scale(experience.state());
  }
}
