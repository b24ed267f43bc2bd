package myrmex.learning.allocator;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import myrmex.learning.Nd4jThread;
import myrmex.learning.forecast.Lstm;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/**
 * Double Q-learning in DeepLearning4J, on minibatches of replayed transitions. The target of a
 * transition is {@code reward + LATER_PARTS * laterValueChange}.
 */
final class QLearning implements AutoCloseable {
  private static final int BATCH = 256;
  private static final int TARGET_UPDATE_STEPS = 50;

  /** A transition samples one later part, but an occupied server is denied to several. */
  private static final float LATER_PARTS = 12;

  private static final double WEIGHT_DECAY = 0.05;

  private final MultiLayerNetwork network;

  /**
   * A network after some steps.
   *
   * @param loss the mean squared error of its last steps
   */
  record Result(QNetwork network, double loss) {}

  private QLearning(QNetwork start, double learningRate) {
    Nd4jThread.prepare();
    NeuralNetConfiguration.ListBuilder layers =
        new NeuralNetConfiguration.Builder()
            .updater(new Adam(learningRate))
            .weightInit(WeightInit.ZERO)
            .weightDecay(WEIGHT_DECAY)
            .list();
    for (Lstm.Layer layer : start.layers()) {
      int inputs = layer.weights().length;
      int outputs = layer.bias().length;
      layers.layer(
          outputs == 1
              ? new OutputLayer.Builder(LossFunctions.LossFunction.MSE)
                  .nIn(inputs)
                  .nOut(1)
                  .activation(Activation.IDENTITY)
                  .build()
              : new DenseLayer.Builder()
                  .nIn(inputs)
                  .nOut(outputs)
                  .activation(Activation.RELU)
                  .build());
    }
    this.network = new MultiLayerNetwork(layers.build());
    network.init();
    for (int i = 0; i < start.layers().size(); i++) {
      network.getParam(i + "_W").assign(Nd4j.create(start.layers().get(i).weights()));
      network.getParam(i + "_b").assign(Nd4j.create(new float[][] {start.layers().get(i).bias()}));
    }
  }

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
    try (QLearning learning = new QLearning(start, learningRate)) {
      Random random = new Random(seed);
      QNetwork online = start;
      QNetwork target = start;
      double loss = 0;
      for (int step = 0; step < steps; step++) {
        target = step % TARGET_UPDATE_STEPS == 0 ? online : target;
        List<Transition> batch =
            random.ints(BATCH, 0, replay.size()).mapToObj(replay::get).toList();
        loss +=
            (learning.fit(batch, online, target) - loss) / Math.min(TARGET_UPDATE_STEPS, step + 1);
        online = learning.weights();
      }
      if (!Double.isFinite(loss)) {
        throw new IllegalStateException("the allocator's training diverged; try another --seed");
      }
      return new Result(online, loss);
    }
  }

  /** Returns the mean squared error before the step. */
  private double fit(List<Transition> batch, QNetwork online, QNetwork target) {
    int width = Features.NAMES.size();
    float[] states = new float[batch.size() * width];
    float[] corrections = new float[batch.size()];
    double squares = 0;
    for (int i = 0; i < batch.size(); i++) {
      Transition transition = batch.get(i);
      System.arraycopy(transition.state(), 0, states, i * width, width);
      float targetValue =
          transition.reward() + LATER_PARTS * transition.laterValueChange(online, target);
      corrections[i] = targetValue - transition.state()[Features.GREEDY_VALUE];
      double error = targetValue - online.value(transition.state());
      squares += error * error;
    }
    try (INDArray inputs = Nd4j.create(states, new long[] {batch.size(), width}, 'c');
        INDArray labels = Nd4j.create(corrections, new long[] {batch.size(), 1}, 'c')) {
      network.fit(inputs, labels);
    }
    return squares / batch.size();
  }

  /** DeepLearning4J keeps each layer's weights column by column, and then its biases. */
  private QNetwork weights() {
    FloatBuffer all = FloatBuffer.wrap(network.params().data().asFloat());
    List<Lstm.Layer> layers = new ArrayList<>();
    for (int i = 0; i < network.getnLayers(); i++) {
      float[][] weights = new float[network.layerInputSize(i)][network.layerSize(i)];
      float[] bias = new float[network.layerSize(i)];
      for (int unit = 0; unit < bias.length; unit++) {
        for (float[] row : weights) {
          row[unit] = all.get();
        }
      }
      all.get(bias);
      layers.add(new Lstm.Layer(weights, bias));
    }
    return new QNetwork(layers);
  }

  @Override
  public void close() {
    network.close();
    Nd4jThread.release();
  }
}
