package myrmex.learning.allocator;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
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

/** Takes steps of Adam on the squared error of a {@link QNetwork}, in DeepLearning4J. */
public final class Optimiser implements AutoCloseable {
  private static final double WEIGHT_DECAY = 0.05;

  private final MultiLayerNetwork network;

  public Optimiser(QNetwork start, double learningRate) {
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

  /** One step, toward these residuals for these inputs. */
  public void step(List<float[]> states, float[] residuals) {
    int width = states.get(0).length;
    float[] flat = new float[states.size() * width];
    for (int i = 0; i < states.size(); i++) {
      System.arraycopy(states.get(i), 0, flat, i * width, width);
    }
    try (INDArray inputs = Nd4j.create(flat, new long[] {states.size(), width}, 'c');
        INDArray labels = Nd4j.create(residuals, new long[] {states.size(), 1}, 'c')) {
      network.fit(inputs, labels);
    }
  }

  /** DeepLearning4J keeps each layer's weights column by column, and then its biases. */
  public QNetwork weights() {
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
