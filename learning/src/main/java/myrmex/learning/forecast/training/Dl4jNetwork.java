package myrmex.learning.forecast.training;

import java.util.Arrays;
import java.util.stream.Stream;
import myrmex.learning.Nd4jThread;
import myrmex.learning.forecast.Lstm;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/** An {@link Lstm} in DeepLearning4J, where it can be trained on absolute error. */
final class Dl4jNetwork implements AutoCloseable {
  private static final int DENSE_UNITS = 96;
  private static final int LSTM_UNITS = 32;
  private static final double WEIGHT_DECAY = 0.3;

  private final MultiLayerNetwork network;
  private final int width;

  /** A network with random weights, and an output of 0: it starts at the base forecast. */
  Dl4jNetwork(int width, double learningRate, long seed) {
    Nd4jThread.prepare();
    this.width = width;
    this.network =
        new MultiLayerNetwork(
            new NeuralNetConfiguration.Builder()
                .seed(seed)
                .updater(new Adam(learningRate))
                .weightInit(WeightInit.XAVIER)
                .weightDecay(WEIGHT_DECAY)
                .list()
                .layer(
                    new DenseLayer.Builder().nOut(DENSE_UNITS).activation(Activation.RELU).build())
                .layer(
                    new LSTM.Builder()
                        .nOut(LSTM_UNITS)
                        .activation(Activation.TANH)
                        .forgetGateBiasInit(0)
                        .build())
                .layer(
                    new RnnOutputLayer.Builder(LossFunctions.LossFunction.L1)
                        .nOut(1)
                        .activation(Activation.IDENTITY)
                        .weightInit(WeightInit.ZERO)
                        .build())
                .setInputType(InputType.recurrent(width))
                .build());
    network.init();
  }

  /** One step of the optimiser. */
  void fit(Batch batch) {
    try (INDArray inputs =
            Nd4j.create(batch.inputs(), new long[] {batch.sequences(), width, batch.steps()}, 'f');
        INDArray targets =
            Nd4j.create(batch.targets(), new long[] {batch.sequences(), 1, batch.steps()}, 'f');
        INDArray mask =
            Nd4j.create(batch.mask(), new long[] {batch.sequences(), batch.steps()}, 'f')) {
      network.fit(inputs, targets, null, mask);
    }
  }

  /** The outputs, step by step and within a step sequence by sequence. */
  float[] outputs(Batch batch) {
    INDArray inputs =
        Nd4j.create(batch.inputs(), new long[] {batch.sequences(), width, batch.steps()}, 'f');
    return Nd4j.toFlattened('f', network.output(inputs)).toFloatVector();
  }

  /** The weights as they are now. */
  Lstm weights() {
    float[][] gates =
        Stream.of("1_W", "1_RW")
            .flatMap(name -> Arrays.stream(matrix(name)))
            .toArray(float[][]::new);
    return new Lstm(
        new Lstm.Layer(matrix("0_W"), vector("0_b")),
        new Lstm.Layer(gates, vector("1_b")),
        new Lstm.Layer(matrix("2_W"), vector("2_b")));
  }

  private float[][] matrix(String name) {
    return network.getParam(name).toFloatMatrix();
  }

  private float[] vector(String name) {
    return network.getParam(name).toFloatVector();
  }

  void setWeights(Lstm lstm) {
    float[][] gates = lstm.gates().weights();
    assign("0_W", lstm.dense().weights());
    assign("0_b", lstm.dense().bias());
    assign("1_W", Arrays.copyOf(gates, DENSE_UNITS));
    assign("1_RW", Arrays.copyOfRange(gates, DENSE_UNITS, gates.length));
    assign("1_b", lstm.gates().bias());
    assign("2_W", lstm.output().weights());
    assign("2_b", lstm.output().bias());
  }

  private void assign(String name, float[]... rows) {
    INDArray parameter = network.getParam(name);
    parameter.assign(Nd4j.create(rows).reshape(parameter.shape()));
  }

  /** All weights in one array, for averaging. It is the network's own, not a copy. */
  INDArray parameters() {
    return network.params();
  }

  /** Frees this thread's memory outside the heap. */
  @Override
  public void close() {
    network.close();
    Nd4jThread.release();
  }
}
