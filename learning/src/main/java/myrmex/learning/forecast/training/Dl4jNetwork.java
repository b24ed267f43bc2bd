package myrmex.learning.forecast.training;

import java.util.Arrays;
import java.util.stream.Stream;
import myrmex.learning.Nd4jThread;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Network;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.gradient.DefaultGradient;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.deeplearning4j.nn.workspace.ArrayType;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.memory.enums.LearningPolicy;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;

/**
 * A {@link Network} in DeepLearning4J, where it can be trained. Its layers are run one by one,
 * since each state of the LSTM serves several rows of the head.
 */
final class Dl4jNetwork implements AutoCloseable {
  static final int LSTM_UNITS = 32;

  private static final int DENSE_UNITS = 96;
  private static final int FIRST_UNITS = 96;
  private static final int SECOND_UNITS = 64;
  private static final double WEIGHT_DECAY = 0.05;
  private static final int FIRST_OF_HEAD = 2;

  private static final WorkspaceConfiguration MEMORY =
      WorkspaceConfiguration.builder().policyLearning(LearningPolicy.FIRST_LOOP).build();

  private final MultiLayerNetwork network;
  private final Batch batch;
  private final LayerWorkspaceMgr memory =
      LayerWorkspaceMgr.builder()
          .defaultWorkspace("step", MEMORY)
          .with(ArrayType.RNN_FF_LOOP_WORKING_MEM, "loop", MEMORY)
          .with(ArrayType.RNN_BP_LOOP_WORKING_MEM, "loop", MEMORY)
          .with(ArrayType.UPDATER_WORKING_MEM, "updater", MEMORY)
          .build();
  private int steps;

  /** A network for this batch, with random weights and outputs of 0. */
  Dl4jNetwork(Batch batch, double learningRate, long seed) {
    Nd4jThread.prepare();
    this.batch = batch;
    this.network =
        new MultiLayerNetwork(
            new NeuralNetConfiguration.Builder()
                .seed(seed)
                .updater(new Adam(learningRate, 0.9, 0.99, 1e-8))
                .weightInit(WeightInit.XAVIER)
                .weightDecay(WEIGHT_DECAY)
                .activation(Activation.RELU)
                .list()
                .layer(dense(batch.stepWidth(), DENSE_UNITS).build())
                .layer(
                    new LSTM.Builder()
                        .nIn(DENSE_UNITS)
                        .nOut(LSTM_UNITS)
                        .activation(Activation.TANH)
                        .forgetGateBiasInit(0)
                        .build())
                .layer(dense(batch.rowWidth(), FIRST_UNITS).build())
                .layer(dense(FIRST_UNITS, SECOND_UNITS).build())
                .layer(
                    dense(SECOND_UNITS, batch.outputs())
                        .activation(Activation.IDENTITY)
                        .weightInit(WeightInit.ZERO)
                        .build())
                .overrideNinUponBuild(false)
                .build());
    network.init();
    network.initGradientsView();
    network.getUpdater();
  }

  private static DenseLayer.Builder dense(int inputs, int outputs) {
    return new DenseLayer.Builder().nIn(inputs).nOut(outputs);
  }

  /** One step of the optimiser on the batch as it is now, at this share of the learning rate. */
  void fit(double share) {
    try (MemoryWorkspace unused = memory.notifyScopeEntered(ArrayType.ACTIVATIONS)) {
      float[] outputs = forward();
      batch.toGradient(outputs);
      INDArray errors = matrix(outputs, batch.outputs());
      for (int layer = network.getnLayers() - 1; layer >= FIRST_OF_HEAD; layer--) {
        errors = back(layer, errors);
      }
      back(0, asRows(back(1, asSteps(errorsOfStates(errors)))));
    }
    INDArray update = network.getGradientsViewArray();
    network
        .getUpdater()
        .update(network, new DefaultGradient(update), steps++, 0, batch.stateRows().length, memory);
    network.params().subi(update.muli(share).reshape(network.params().shape()));
  }

  /** The outputs for the batch as it is now, a row for each example. */
  float[] outputs() {
    try (MemoryWorkspace unused = memory.notifyScopeEntered(ArrayType.ACTIVATIONS)) {
      return forward();
    }
  }

  private float[] forward() {
    INDArray hidden = activate(0, matrix(batch.recent(), batch.stepWidth()));
    float[] states = valuesOf(asRows(activate(1, asSteps(hidden))));
    int[] stateRows = batch.stateRows();
    for (int example = 0; example < stateRows.length && stateRows[example] >= 0; example++) {
      System.arraycopy(
          states,
          stateRows[example] * LSTM_UNITS,
          batch.rows(),
          example * batch.rowWidth(),
          LSTM_UNITS);
    }
    INDArray values = matrix(batch.rows(), batch.rowWidth());
    for (int layer = FIRST_OF_HEAD; layer < network.getnLayers(); layer++) {
      values = activate(layer, values);
    }
    return valuesOf(values);
  }

  /** Adds up the errors of the examples that share a state. */
  private INDArray errorsOfStates(INDArray ofRows) {
    int[] stateRows = batch.stateRows();
    float[] byColumn = new float[stateRows.length * LSTM_UNITS];
    (ofRows.ordering() == 'f' ? ofRows : ofRows.dup('f')).data().asNioFloat().get(byColumn);
    float[] sums = new float[batch.runs() * batch.steps() * LSTM_UNITS];
    for (int example = 0; example < stateRows.length && stateRows[example] >= 0; example++) {
      for (int unit = 0; unit < LSTM_UNITS; unit++) {
        sums[stateRows[example] * LSTM_UNITS + unit] += byColumn[unit * stateRows.length + example];
      }
    }
    return matrix(sums, LSTM_UNITS);
  }

  private INDArray activate(int layer, INDArray inputs) {
    return network.getLayer(layer).activate(inputs, true, memory);
  }

  private INDArray back(int layer, INDArray errors) {
    return network.getLayer(layer).backpropGradient(errors, memory).getSecond();
  }

  /** From a row for each step and run to [run, unit, step]. */
  private INDArray asSteps(INDArray rows) {
    return rows.reshape('f', batch.runs(), batch.steps(), rows.columns()).permute(0, 2, 1).dup('f');
  }

  private static INDArray asRows(INDArray steps) {
    return steps
        .permute(0, 2, 1)
        .dup('f')
        .reshape('f', steps.size(0) * steps.size(2), steps.size(1));
  }

  private static INDArray matrix(float[] rows, int width) {
    INDArray matrix = Nd4j.createUninitialized(new long[] {rows.length / width, width}, 'c');
    matrix.data().asNioFloat().put(rows);
    return matrix;
  }

  private static float[] valuesOf(INDArray matrix) {
    float[] rows = new float[(int) matrix.length()];
    matrix.dup('c').data().asNioFloat().get(rows);
    return rows;
  }

  /** The weights as they are now. */
  Network weights() {
    float[][] gates =
        Stream.of("1_W", "1_RW")
            .flatMap(name -> Arrays.stream(rowsOf(name)))
            .toArray(float[][]::new);
    float[][] first = rowsOf("2_W");
    return new Network(
        new Lstm(
            layer(0),
            new Lstm.Layer(gates, biasOf(1)),
            new Lstm.Layer(Arrays.copyOf(first, LSTM_UNITS), new float[FIRST_UNITS])),
        new Lstm.Layer(Arrays.copyOfRange(first, LSTM_UNITS, first.length), biasOf(2)),
        layer(3),
        layer(4));
  }

  private Lstm.Layer layer(int number) {
    return new Lstm.Layer(rowsOf(number + "_W"), biasOf(number));
  }

  private float[][] rowsOf(String name) {
    INDArray matrix = network.getParam(name);
    float[] values = valuesOf(matrix);
    float[][] rows = new float[matrix.rows()][];
    int width = matrix.columns();
    Arrays.setAll(rows, row -> Arrays.copyOfRange(values, row * width, (row + 1) * width));
    return rows;
  }

  private float[] biasOf(int layer) {
    return network.getParam(layer + "_b").toFloatVector();
  }

  void setWeights(Network weights) {
    setLstm(weights.lstm());
    float[][] first =
        Stream.of(weights.lstm().output(), weights.first())
            .flatMap(layer -> Arrays.stream(layer.weights()))
            .toArray(float[][]::new);
    setLayer(2, new Lstm.Layer(first, weights.first().bias()));
    setLayer(3, weights.second());
    setLayer(4, weights.output());
  }

  /** Takes only the dense layer and the gates. */
  void setLstm(Lstm lstm) {
    float[][] gates = lstm.gates().weights();
    setLayer(0, lstm.dense());
    setLayer(1, new Lstm.Layer(Arrays.copyOf(gates, DENSE_UNITS), lstm.gates().bias()));
    assign("1_RW", Arrays.copyOfRange(gates, DENSE_UNITS, gates.length));
  }

  private void setLayer(int number, Lstm.Layer layer) {
    assign(number + "_W", layer.weights());
    assign(number + "_b", layer.bias());
  }

  private void assign(String name, float[]... rows) {
    INDArray parameter = network.getParam(name);
    parameter.assign(Nd4j.create(rows).reshape(parameter.shape()));
  }

  /** Frees this thread's memory outside the heap. */
  @Override
  public void close() {
    network.close();
    Nd4jThread.release();
  }
}
