package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.learning.Nd4jThread;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.constraint.NonNegativeConstraint;
import org.deeplearning4j.nn.conf.distribution.UniformDistribution;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingLayer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;
import org.nd4j.linalg.schedule.ExponentialSchedule;
import org.nd4j.linalg.schedule.ScheduleType;

/**
 * A {@link ThermalModel} in DeepLearning4J, trained on absolute error. A server's offsets and gains
 * come from a small embedding with an L2 penalty. So a server that was seen at a single load is
 * extrapolated like those that resemble it at that load.
 */
final class ThermalNetwork implements AutoCloseable {
  private static final int UNITS = 8;
  private static final int EMBEDDING_SIZE = 4;
  private static final int BATCH = 1024;
  private static final double FIRST_LEARNING_RATE = 0.02;
  private static final double LAST_LEARNING_RATE = 0.0005;
  private static final double L2 = 0.004;

  /** It is divided by the number of servers, since each has only its share of a batch. */
  private static final double EMBEDDING_L2 = 2;

  private final ComputationGraph graph;
  private final List<Sample> samples;
  private final int steps;
  private final SummaryStatistics power = new SummaryStatistics();
  private final SummaryStatistics temp = new SummaryStatistics();
  private final SummaryStatistics inlet = new SummaryStatistics();

  ThermalNetwork(List<Sample> samples, int servers, int steps, long seed) {
    this.samples = samples;
    this.steps = steps;
    for (Sample sample : samples) {
      power.addValue(sample.measured().powerW());
      temp.addValue(sample.measured().tempC());
      inlet.addValue(sample.inletC());
    }
    Nd4jThread.prepare();
    this.graph =
        new ComputationGraph(
            new NeuralNetConfiguration.Builder()
                .seed(seed)
                .updater(
                    new Adam(
                        new ExponentialSchedule(
                            ScheduleType.ITERATION,
                            FIRST_LEARNING_RATE,
                            StrictMath.pow(LAST_LEARNING_RATE / FIRST_LEARNING_RATE, 1.0 / steps))))
                .activation(Activation.IDENTITY)
                .weightInit(new UniformDistribution(-0.1, 0.1))
                .graphBuilder()
                .addInputs("loads", "inlet", "server")
                .addLayer(
                    "units",
                    nonNegative(LoadFeatures.COUNT, UNITS).activation(Activation.SOFTSIGN).build(),
                    "loads")
                .addLayer("response", nonNegative(UNITS, 2).hasBias(false).build(), "units")
                .addLayer(
                    "code",
                    new EmbeddingLayer.Builder()
                        .nIn(servers)
                        .nOut(EMBEDDING_SIZE)
                        .l2(EMBEDDING_L2 / servers)
                        .build(),
                    "server")
                .addLayer("base", dense(EMBEDDING_SIZE, 2).l2(L2).build(), "code")
                .addLayer(
                    "gain",
                    dense(EMBEDDING_SIZE, 2).l2(L2).activation(Activation.SOFTPLUS).build(),
                    "code")
                .addLayer("air", dense(1, 2).hasBias(false).build(), "inlet")
                .addVertex(
                    "scaled",
                    new ElementWiseVertex(ElementWiseVertex.Op.Product),
                    "response",
                    "gain")
                .addVertex(
                    "heat",
                    new ElementWiseVertex(ElementWiseVertex.Op.Add),
                    "scaled",
                    "base",
                    "air")
                .addLayer(
                    "loss",
                    new LossLayer.Builder(LossFunctions.LossFunction.L1)
                        .activation(Activation.IDENTITY)
                        .build(),
                    "heat")
                .setOutputs("loss")
                .build());
    graph.init();
  }

  private static DenseLayer.Builder dense(int inputs, int outputs) {
    return new DenseLayer.Builder().nIn(inputs).nOut(outputs);
  }

  private static DenseLayer.Builder nonNegative(int inputs, int outputs) {
    return dense(inputs, outputs)
        .weightInit(new UniformDistribution(0, 1))
        .constrainWeights(new NonNegativeConstraint());
  }

  void train(Random random) {
    List<Sample> latestFirst = RecencyWeighting.latestFirst(samples);
    for (int step = 0; step < steps; step++) {
      List<Sample> batch =
          IntStream.range(0, BATCH)
              .mapToDouble(i -> RecencyWeighting.drawAge(i, random))
              .mapToObj(age -> latestFirst.get((int) (age * samples.size())))
              .toList();
      INDArray[] inputs = inputs(batch);
      try (INDArray targets =
          columns(
              batch,
              List.of(
                  sample -> standardised(sample.measured().powerW(), power),
                  sample -> standardised(sample.measured().tempC(), temp)))) {
        graph.fit(inputs, new INDArray[] {targets});
        graph.clear();
      }
      Arrays.stream(inputs).forEach(INDArray::close);
    }
  }

  /** Loads are centred, so that the units start in their steep part. */
  private INDArray[] inputs(List<Sample> batch) {
    return new INDArray[] {
      columns(
          batch,
          List.of(
              sample -> sample.loads().now() - 0.5,
              sample -> sample.loads().recent() - 0.5,
              sample -> sample.loads().lasting() - 0.5,
              sample -> sample.loads().rack() - 0.5)),
      columns(batch, List.of(sample -> standardised(sample.inletC(), inlet))),
      columns(batch, List.of(Sample::server))
    };
  }

  private static INDArray columns(List<Sample> batch, List<ToDoubleFunction<Sample>> columns) {
    float[] cells = new float[batch.size() * columns.size()];
    int cell = 0;
    for (Sample sample : batch) {
      for (ToDoubleFunction<Sample> column : columns) {
        cells[cell++] = (float) column.applyAsDouble(sample);
      }
    }
    return Nd4j.create(cells, new long[] {batch.size(), columns.size()}, 'c');
  }

  private static double standardised(double value, SummaryStatistics of) {
    return (value - of.getMean()) / scale(of);
  }

  private static double scale(SummaryStatistics of) {
    return Math.max(1, of.getStandardDeviation());
  }

  /** The prediction of DeepLearning4J itself. */
  ThermalState predict(Sample sample) {
    double[] output = graph.outputSingle(inputs(List.of(sample))).toDoubleVector();
    return new ThermalState(
        power.getMean() + output[0] * scale(power), temp.getMean() + output[1] * scale(temp));
  }

  /** The model in watts and degrees, with every server of the telemetry. */
  ThermalModel model(TelemetryProfile profile) {
    List<TelemetryProfile.ServerId> ids = profile.servers();
    double[][] in = graph.getParam("units_W").transpose().toDoubleMatrix();
    double[] bias = graph.getParam("units_b").toDoubleVector();
    double[][] out = graph.getParam("response_W").toDoubleMatrix();
    List<ThermalModel.Unit> units =
        IntStream.range(0, UNITS)
            .mapToObj(
                i ->
                    new ThermalModel.Unit(
                        new LoadFeatures(in[i][0], in[i][1], in[i][2], in[i][3]),
                        bias[i] - Arrays.stream(in[i]).sum() / 2,
                        new ThermalState(out[i][0], out[i][1])))
            .toList();
    double[] inletWeights = graph.getParam("air_W").toDoubleVector();
    ThermalState perInletC =
        new ThermalState(
            inletWeights[0] * scale(power) / scale(inlet),
            inletWeights[1] * scale(temp) / scale(inlet));
    double[][] bases = outputsPerServer("base");
    double[][] gains = outputsPerServer("gain");
    Map<Integer, List<Sample>> byServer =
        samples.stream().collect(Collectors.groupingBy(Sample::server));
    List<ServerModel> servers = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      List<Sample> own = byServer.getOrDefault(i, List.of());
      DoubleSummaryStatistics loads =
          own.stream().mapToDouble(sample -> sample.loads().now()).summaryStatistics();
      servers.add(
          new ServerModel(
              ids.get(i).name(),
              ids.get(i).rack(),
              new ThermalState(
                  power.getMean()
                      + bases[i][0] * scale(power)
                      - perInletC.powerW() * inlet.getMean(),
                  temp.getMean() + bases[i][1] * scale(temp) - perInletC.tempC() * inlet.getMean()),
              new ThermalState(
                  softplus(gains[i][0]) * scale(power), softplus(gains[i][1]) * scale(temp)),
              own.stream().mapToDouble(Sample::inletC).average().orElse(inlet.getMean()),
              own.size(),
              loads.getMin(),
              loads.getMax()));
    }
    return new ThermalModel(units, perInletC, servers, profile.coresPerServer());
  }

  private double[][] outputsPerServer(String layer) {
    return graph
        .getParam("code_W")
        .mmul(graph.getParam(layer + "_W"))
        .addiRowVector(graph.getParam(layer + "_b"))
        .toDoubleMatrix();
  }

  private static double softplus(double x) {
    return StrictMath.log1p(StrictMath.exp(x));
  }

  @Override
  public void close() {
    graph.close();
    Nd4jThread.release();
  }
}
