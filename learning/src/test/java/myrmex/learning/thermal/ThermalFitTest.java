package myrmex.learning.thermal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThermalFitTest {
  private static final int POINTS = 300;
  private static final int STEPS = 400;

  /**
   * Twelve servers in two racks. Power bends with load, and temperature lags it and follows the
   * rack.
   */
  private static List<Curve> room() {
    Random random = new Random(1);
    double[][] loads = new double[12][POINTS];
    for (double[] load : loads) {
      Arrays.setAll(
          load,
          point -> point > 0 && random.nextInt(5) > 0 ? load[point - 1] : 25 * random.nextInt(5));
    }
    return IntStream.range(0, loads.length)
        .mapToObj(server -> curve(server, loads, random))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Curve curve(int server, double[][] loads, Random random) {
    double[][] values = {loads[server], new double[POINTS], new double[POINTS], new double[POINTS]};
    double lagged = loads[server][0] / 100;
    for (int point = 0; point < POINTS; point++) {
      int at = point;
      double load = loads[server][point] / 100;
      double rack =
          IntStream.range(0, 6)
                  .mapToDouble(i -> loads[server / 6 * 6 + i][at])
                  .average()
                  .orElseThrow()
              / 100;
      lagged += 0.4 * (load - lagged);
      values[1][point] = 20 + random.nextGaussian();
      values[2][point] = 120 + (150 + 4 * server) * load * (2 - load) + random.nextGaussian();
      values[3][point] =
          10
              + values[1][point]
              + (25 + 2 * server) * lagged
              + 8 * rack
              + 0.2 * random.nextGaussian();
    }
    return new Curve(
        "s" + (10 + server),
        "given",
        Map.of("rack", "r" + server / 6),
        300,
        LongStream.range(0, POINTS).map(point -> 300 * point).toArray(),
        values);
  }

  private static ThermalFit fit(List<Curve> curves, int steps) throws IOException {
    return ThermalFit.of(curves::forEach, steps, 1);
  }

  @Test
  void theNetworkBeatsBothLinearFitsAndLearnsEachServer() throws IOException {
    ThermalFit fit = fit(room(), STEPS);
    for (Sensor metric : Sensor.PREDICTED) {
      double perServer = fit.mae("per_server_linear", ThermalFit.KEPT, metric);
      assertThat(fit.mae(ThermalFit.NETWORK, ThermalFit.KEPT, metric)).isLessThan(perServer / 2);
      assertThat(fit.mae("pooled_linear", ThermalFit.KEPT, metric)).isGreaterThan(perServer);
    }
    assertThat(fit.trainingPoints()).isEqualTo(12 * 240);
    assertThat(fit.scores())
        .filteredOn(score -> score.readings().equals(ThermalFit.KEPT))
        .hasSize(8)
        .allMatch(score -> score.points() == 12 * 60);
    ThermalModel model = fit.model();
    ServerModel hottest = model.servers().get(11);
    assertThat(
            model.steadyState(hottest, 1, 0.5).tempC()
                - model.steadyState(model.servers().get(0), 1, 0.5).tempC())
        .isCloseTo(22, within(4.0));
    assertThat(model.steadyState(hottest, 1, 0.7).tempC())
        .isGreaterThan(model.steadyState(hottest, 1, 0.3).tempC() + 1);
    assertThat(model.predict(hottest, new LoadFeatures(1, 0.4, 0.1, 0.5), hottest.inletC()).tempC())
        .isLessThan(model.steadyState(hottest, 1, 0.5).tempC() - 10);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 1, 273, 'it must be in degrees Celsius'",
    "3, 1.8, 32, 'of cpu_temp_c are impossible'",
    "1, 1.8, 32, 'of inlet_temp_c are impossible'",
    "2, 0.001, 0, 'it must be in watts'",
    "0, 0.01, 0, 'no reading of cpu_pct is over 1'"
  })
  void aColumnInAnotherUnitIsNamed(int column, double factor, double offset, String message) {
    List<Curve> curves = room();
    curves.stream()
        .map(curve -> curve.values()[column])
        .forEach(readings -> Arrays.setAll(readings, i -> factor * readings[i] + offset));
    assertThatThrownBy(() -> fit(curves, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"37, 300", "100, 0"})
  void aLoadThatStandsForADayWhilePowerSwingsIsStuckUnlessFull(double load, long stuck) {
    Curve curve = room().get(0);
    Arrays.fill(curve.values()[0], load);
    SensorScreening screening = new SensorScreening(Long.MAX_VALUE, new AmbientTrend());
    screening.screen(curve);
    assertThat(screening.counts().stuck()).isEqualTo(stuck);
  }

  @Test
  void theRecentLineFollowsAServerThatHasDrifted() throws IOException {
    List<Curve> curves = room();
    curves.stream()
        .map(curve -> curve.values()[2])
        .forEach(power -> Arrays.setAll(power, i -> power[i] + (i < 200 ? 0 : 80)));
    ThermalFit fit = fit(curves, 1);
    assertThat(fit.mae("per_server_recent", ThermalFit.KEPT, Sensor.POWER_W))
        .isLessThan(fit.mae("per_server_linear", ThermalFit.KEPT, Sensor.POWER_W) / 2);
    assertThat(fit.trainingShare()).isEqualTo(0.8);
  }

  @Test
  void nothingOfTheLastFifthReachesTheModel() throws IOException {
    List<Curve> changed = room();
    changed.forEach(
        curve ->
            Arrays.stream(curve.values())
                .forEach(readings -> Arrays.fill(readings, 240, POINTS, 33)));
    ThermalFit one = fit(room(), 20);
    ThermalFit other = fit(changed, 20);
    assertThat(other.model()).isEqualTo(one.model());
    assertThat(other.scores()).isNotEqualTo(one.scores());
  }

  @Test
  void heatNeverFallsAsLoadRisesThoughTheDataDoes() throws IOException {
    List<Curve> curves = room();
    for (Curve curve : curves.subList(0, 5)) {
      Arrays.setAll(curve.values()[2], point -> 450 - curve.values()[2][point]);
      Arrays.setAll(curve.values()[3], point -> 110 - curve.values()[3][point]);
    }
    ThermalModel model = fit(curves, 200).model();
    Random random = new Random(2);
    for (int trial = 0; trial < 2000; trial++) {
      double[] low = random.doubles(4).toArray();
      double[] high = low.clone();
      high[trial % 4] += random.nextDouble() * (1 - high[trial % 4]);
      ServerModel server = model.servers().get(random.nextInt(12));
      ThermalState less =
          model.predict(server, new LoadFeatures(low[0], low[1], low[2], low[3]), 20);
      ThermalState more =
          model.predict(server, new LoadFeatures(high[0], high[1], high[2], high[3]), 20);
      assertThat(more.powerW()).isGreaterThanOrEqualTo(less.powerW());
      assertThat(more.tempC()).isGreaterThanOrEqualTo(less.tempC());
    }
  }

  @Test
  void plainJavaPredictsWhatDeepLearning4jDoes() throws IOException {
    List<Curve> curves = room();
    TelemetryProfile profile = new TelemetryProfile(curves::forEach);
    List<Sample> samples =
        curves.stream()
            .flatMap(
                curve ->
                    profile.samples(curve, new SensorScreening(0, new AmbientTrend())).stream())
            .toList();
    try (ThermalNetwork network = new ThermalNetwork(samples, 12, 30, 1)) {
      network.train(new Random(1));
      ThermalModel model = network.model(profile);
      for (int i = 0; i < samples.size(); i += 97) {
        Sample sample = samples.get(i);
        ThermalState heat =
            model.predict(model.servers().get(sample.server()), sample.loads(), sample.inletC());
        assertThat(heat.powerW()).isCloseTo(network.predict(sample).powerW(), within(1e-3));
        assertThat(heat.tempC()).isCloseTo(network.predict(sample).tempC(), within(1e-3));
      }
    }
  }

  @Test
  void faultyReadingsAreCountedAndLeftOut() throws IOException {
    List<Curve> curves = room();
    curves.get(0).values()[2][5] = -3;
    curves.get(0).values()[3][6] = 900;
    curves.get(0).values()[0][7] = 140;
    curves.get(1).values()[1][9] = Double.NaN;
    Arrays.fill(curves.get(2).values()[3], 10, 110, 55);
    Arrays.setAll(curves.get(3).times(), point -> 300L * (point < 2 ? point - 4 : point));
    Arrays.fill(curves.get(4).values()[2], 0, 235, 0);
    ThermalFit fit = fit(curves, 5);
    assertThat(fit.leftOut()).isEqualTo(new ThermalFit.LeftOut(4, 1, 3 + 235, 100));
    assertThat(fit.unlearned()).containsExactly("s14");
    assertThat(fit.model().servers())
        .extracting(ServerModel::points)
        .startsWith(236, 238, 139, 239, 239);
  }

  @Test
  void anInletThatStandsWhileTheRoomSwingsIsNamedAndLeftOut() throws IOException {
    List<Curve> curves = room();
    for (Curve curve : curves) {
      Arrays.setAll(curve.times(), point -> 600L * point);
    }
    curves.replaceAll(c -> new Curve(c.name(), c.kind(), c.labels(), 600, c.times(), c.values()));
    curves.forEach(curve -> Arrays.fill(curve.values()[1], 20));
    Arrays.fill(curves.get(0).values()[1], 45);
    assertThat(fit(curves, 1).stuck()).isEmpty();

    curves.stream()
        .skip(1)
        .forEach(
            curve -> Arrays.setAll(curve.values()[1], point -> 20 + 2 * Math.sin(point / 20.0)));
    ThermalFit fit = fit(curves, 1);
    assertThat(fit.stuck())
        .containsExactly(new ThermalFit.StuckSensor(curves.get(0).name(), "inlet_temp_c", 300));
    assertThat(fit.model().servers()).isNotEmpty().allMatch(server -> server.inletC() < 22);
  }

  @Test
  void aSteadyReadingUnderASteadyLoadIsNotStuck() {
    Curve curve = room().get(0);
    Arrays.fill(curve.values()[0], 10, 110, 100);
    Arrays.fill(curve.values()[3], 10, 110, 55);
    SensorScreening screening = new SensorScreening(Long.MAX_VALUE, new AmbientTrend());
    screening.screen(curve);
    assertThat(screening.counts().stuck()).isZero();
  }

  @Test
  void linearFitsRecoverALinearRoom() {
    Random random = new Random(3);
    List<Sample> samples =
        IntStream.range(0, 3000)
            .mapToObj(
                i -> {
                  double load = random.nextDouble();
                  double inlet = 20 + 3 * load + random.nextGaussian();
                  ThermalState heat =
                      new ThermalState(
                          100 + 150 * load + 2 * inlet, 10 * (i % 3) + (20 + i % 3) * load + inlet);
                  return new Sample(i % 3, i, LoadFeatures.steadyState(load, 0), inlet, heat, heat);
                })
            .toList();
    LinearFit power = LinearFit.plain(samples, Sensor.POWER_W);
    LinearFit temp = LinearFit.plain(samples, Sensor.CPU_TEMP_C);
    assertThat(samples)
        .allSatisfy(
            sample -> {
              assertThat(power.pooled(sample)).isCloseTo(sample.measured().powerW(), within(0.01));
              assertThat(temp.perServer(sample)).isCloseTo(sample.measured().tempC(), within(1.0));
            });
  }
}
