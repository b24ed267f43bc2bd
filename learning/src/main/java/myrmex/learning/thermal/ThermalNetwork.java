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
 * come from a short learned code, which is drawn toward 0: so one that was seen at a single load
 * behaves like those that resemble it there.
 */
final class ThermalNetwork implements AutoCloseable {
  private static final int UNITS = 8;
  private static final int CODE = 4;
  private static final int BATCH = 1024;
  private static final double RATE = 0.02;
  private static final double LAST_RATE = 0.0005;
  private static final double DECAY = 0.004;

  /** Divided among the servers, since each has its share of a batch. */
  private static final double CODE_DECAY = 2;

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
                            RATE,
                            StrictMath.pow(LAST_RATE / RATE, 1.0 / steps))))
                .activation(Activation.IDENTITY)
                .weightInit(new UniformDistribution(-0.1, 0.1))
                .graphBuilder()
                .addInputs("loads", "inlet", "server")
                .addLayer(
                    "units",
                    rising(Loads.COUNT, UNITS).activation(Activation.SOFTSIGN).build(),
                    "loads")
                .addLayer("response", rising(UNITS, 2).hasBias(false).build(), "units")
                .addLayer(
                    "code",
                    new EmbeddingLayer.Builder()
                        .nIn(servers)
                        .nOut(CODE)
                        .l2(CODE_DECAY / servers)
                        .build(),
                    "server")
                .addLayer("base", dense(CODE, 2).l2(DECAY).build(), "code")
                .addLayer(
                    "gain",
                    dense(CODE, 2).l2(DECAY).activation(Activation.SOFTPLUS).build(),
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

  private static DenseLayer.Builder rising(int inputs, int outputs) {
    return dense(inputs, outputs)
        .weightInit(new UniformDistribution(0, 1))
        .constrainWeights(new NonNegativeConstraint());
  }

  void train(Random random) {
    List<Sample> latestFirst = Recency.latestFirst(samples);
    for (int step = 0; step < steps; step++) {
      List<Sample> batch =
          IntStream.range(0, BATCH)
              .mapToDouble(i -> Recency.drawAge(i, random))
              .mapToObj(age -> latestFirst.get((int) (age * samples.size())))
              .toList();
      INDArray[] inputs = inputs(batch);
      try (INDArray targets =
          columns(
              batch,
              List.of(
                  sample -> standard(sample.measured().powerW(), power),
                  sample -> standard(sample.measured().tempC(), temp)))) {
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
      columns(batch, List.of(sample -> standard(sample.inletC(), inlet))),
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

  private static double standard(double value, SummaryStatistics of) {
    return (value - of.getMean()) / spread(of);
  }

  private static double spread(SummaryStatistics of) {
    return Math.max(1, of.getStandardDeviation());
  }

  /** The prediction of DeepLearning4J itself. */
  Heat predict(Sample sample) {
    double[] output = graph.outputSingle(inputs(List.of(sample))).toDoubleVector();
    return new Heat(
        power.getMean() + output[0] * spread(power), temp.getMean() + output[1] * spread(temp));
  }

  /** The model in watts and degrees, with every server of the survey. */
  ThermalModel model(Survey survey) {
    List<Survey.Place> places = survey.servers();
    double[][] in = graph.getParam("units_W").transpose().toDoubleMatrix();
    double[] bias = graph.getParam("units_b").toDoubleVector();
    double[][] out = graph.getParam("response_W").toDoubleMatrix();
    List<ThermalModel.Unit> units =
        IntStream.range(0, UNITS)
            .mapToObj(
                i ->
                    new ThermalModel.Unit(
                        new Loads(in[i][0], in[i][1], in[i][2], in[i][3]),
                        bias[i] - Arrays.stream(in[i]).sum() / 2,
                        new Heat(out[i][0], out[i][1])))
            .toList();
    double[] air = graph.getParam("air_W").toDoubleVector();
    Heat perInletC =
        new Heat(air[0] * spread(power) / spread(inlet), air[1] * spread(temp) / spread(inlet));
    double[][] bases = ofEachServer("base");
    double[][] gains = ofEachServer("gain");
    Map<Integer, List<Sample>> byServer =
        samples.stream().collect(Collectors.groupingBy(Sample::server));
    List<Server> servers = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      List<Sample> own = byServer.getOrDefault(i, List.of());
      DoubleSummaryStatistics loads =
          own.stream().mapToDouble(sample -> sample.loads().now()).summaryStatistics();
      servers.add(
          new Server(
              places.get(i).name(),
              places.get(i).rack(),
              new Heat(
                  power.getMean()
                      + bases[i][0] * spread(power)
                      - perInletC.powerW() * inlet.getMean(),
                  temp.getMean()
                      + bases[i][1] * spread(temp)
                      - perInletC.tempC() * inlet.getMean()),
              new Heat(softplus(gains[i][0]) * spread(power), softplus(gains[i][1]) * spread(temp)),
              own.stream().mapToDouble(Sample::inletC).average().orElse(inlet.getMean()),
              own.size(),
              loads.getMin(),
              loads.getMax()));
    }
    return new ThermalModel(units, perInletC, servers, survey.coresPerServer());
  }

  private double[][] ofEachServer(String layer) {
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
