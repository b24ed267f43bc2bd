package myrmex.learning.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Inputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {
  private static final List<Curve> CURVES = Samples.spiky(8, 1);
  private static final Curve NEW = Samples.spiky(99, 100, 1);

  private static double[] ahead(Forecaster model, Curve curve) {
    return model.ahead(model.splitter().split(curve), 3, 0.9).stream()
        .flatMapToDouble(
            forecast -> DoubleStream.of(forecast.lower(), forecast.value(), forecast.upper()))
        .toArray();
  }

  /** Each method's forecasts of the 12 steps after so many points. */
  private static double[] window(DirectForecaster model, Curve curve, int known, Method method) {
    CurveForecasts forecasts = new CurveForecasts(model, model.splitter().split(curve), known);
    forecasts.moveTo(known, curve.times()[known]);
    return IntStream.range(known, known + 12)
        .mapToDouble(point -> forecasts.at(curve.times()[point]).of(method))
        .toArray();
  }

  @ParameterizedTest
  @EnumSource
  void noMethodSeesPastItsOrigin(Design design) {
    DirectForecaster model = Samples.untrained(design, CURVES);

    for (Method method : Method.values()) {
      assertThat(window(model, Samples.changed(NEW, 80, 100), 80, method))
          .as("%s", method)
          .isEqualTo(window(model, NEW, 80, method));
    }
    for (Method method : List.of(Method.PERSISTENCE, Method.RIDGE, Method.LSTM, Method.DEFAULT)) {
      assertThat(window(model, Samples.changed(NEW, 79, 80), 80, method))
          .as("%s", method)
          .isNotEqualTo(window(model, NEW, 80, method));
    }
  }

  @Test
  void theOutlookIsTheSameWithAnyBacktestAndIsWhatATestWouldScore() {
    DirectForecaster model = Samples.untrained(Design.FULL, CURVES);
    Curve curve = Samples.spiky(99, 700, 1);
    CurveSplitter.Split split = model.splitter().split(curve);

    for (int first : new int[] {100, 650, 699}) {
      assertThat(model.predict(split, first, 5, 0.9, (forecast, last, actual) -> {}))
          .isEqualTo(model.ahead(split, 5, 0.9));
    }
    assertThat(ahead(model, NEW.slice(0, 80))[7])
        .isEqualTo(window(model, NEW, 80, Method.DEFAULT)[2]);
  }

  @Test
  void theSimpleForecastsFollowTheClockAcrossAGap() {
    // Hourly steps: a ramp over the day, which has risen by 100 since the fourth day began.
    Curve whole =
        Curve.of(
            "",
            3600,
            IntStream.range(0, 108).mapToDouble(i -> i % 24 + (i >= 72 ? 100 : 0)).toArray());
    whole.values()[0][77] = Double.NaN;
    Curve curve = whole.select(0);
    Inputs inputs = new Inputs(Design.FULL, List.of("cpu"), true, List.of(), List.of(), false);
    DirectForecaster model = Samples.untrained(inputs, List.of(curve));

    assertThat(window(model, curve, 95, Method.SEASONAL_NAIVE))
        .containsExactly(100, 101, 102, 103, 104, 5, 106, 107, 108, 109, 110, 111);
    assertThat(window(model, curve, 95, Method.PERSISTENCE)).containsOnly(123);
  }

  @Test
  void aFlatCurveThatHasJumpedHasAnIntervalThatWidensWithTheHorizon() {
    double[] values = IntStream.range(0, 2000).mapToDouble(i -> i / 250 % 2 * 10 + 10).toArray();
    Curve flat = Curve.of("", 300, values).with(values);
    Forecaster model = withQuantiles(Samples.untrained(Design.FULL, List.of(flat)), -9);

    List<Forecast> forecasts = model.ahead(model.splitter().split(flat), 200, 0.9);

    assertThat(forecasts.get(0).upper() - forecasts.get(0).lower()).isBetween(0.05, 1.0);
    assertThat(forecasts.get(199).upper() - forecasts.get(199).lower()).isBetween(5.0, 20.0);
  }

  @Test
  void anIntervalStaysNearTheRangeOfALongCurveWhateverTheNetworkSays() {
    Curve curve = Samples.spiky(99, 3000, 1);
    Forecaster model = withQuantiles(Samples.untrained(Design.FULL, List.of(curve)), 9);

    assertThat(model.ahead(model.splitter().split(curve), 12, 0.9))
        .allSatisfy(forecast -> assertThat(forecast.upper()).isBetween(36.0, 55.0));
  }

  /**
   * Persistence, with a network whose quantiles of the error are vast, or 0 if the size is
   * negative.
   */
  private static Forecaster withQuantiles(DirectForecaster any, float size) {
    Network network = any.shared();
    float[] bias =
        Arrays.copyOf(
            new float[] {-size, -size, -size, size, size, size}, network.output().bias().length);
    Lstm.Layer output = new Lstm.Layer(new float[4][bias.length], bias);
    return new DirectForecaster(
        any.features(),
        any.splitter(),
        new Network(network.lstm(), network.first(), network.second(), output),
        Map.of(),
        any.baselines(),
        new DirectForecaster.Choice(Method.PERSISTENCE, List.of(1.0)),
        any.intervals(),
        0);
  }

  @Test
  void beforeAnyTrainingARandomWalksIntervalWidensWithTheHorizon() {
    double[] walk = new Random(1).doubles(600, -1, 1).toArray();
    Arrays.parallelPrefix(walk, Double::sum);
    Curve curve = Curve.of("", 300, walk).with(walk);
    Forecaster model = withQuantiles(Samples.untrained(Design.FULL, List.of(curve)), 0);

    List<Forecast> forecasts = model.ahead(model.splitter().split(curve), 64, 0.9);

    assertThat(forecasts.get(63).upper() - forecasts.get(63).lower())
        .isGreaterThan(3 * (forecasts.get(0).upper() - forecasts.get(0).lower()));
  }

  @Test
  void aSmallCurveIsForecastOnItsOwnScaleBesideHugeOnes() {
    DirectForecaster model = Samples.untrained(Design.FULL, Samples.spiky(8, 1e15));
    Curve constant = Samples.changed(NEW, 0, 100);

    for (Method method : List.of(Method.GRADIENT_BOOSTING, Method.LSTM)) {
      assertThat(Arrays.stream(window(model, NEW, 80, method))).allMatch(value -> value < 200);
      assertThat(window(model, constant, 80, method)).containsOnly(77);
    }
  }

  @Test
  void theClassicDesignSeesThreeStepsAndNoMore() {
    Forecaster model = Samples.untrained(Design.CLASSIC, CURVES);

    assertThat(ahead(model, Samples.changed(NEW, 0, 97))).isEqualTo(ahead(model, NEW));
    assertThat(ahead(model, Samples.changed(NEW, 0, 98))).isNotEqualTo(ahead(model, NEW));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-12, 1e60})
  void theUnitOfTheMetricChangesOnlyTheUnitOfTheForecast(double unit) {
    double[] scaled =
        ahead(Samples.untrained(Design.FULL, Samples.spiky(8, unit)), Samples.spiky(99, 100, unit));

    assertThat(Arrays.stream(scaled).map(value -> value / unit).toArray())
        .containsExactly(ahead(Samples.untrained(Design.FULL, CURVES), NEW), within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-300, 1e100, -1e100})
  void wildCurvesGiveFiniteForecastsInOrder(double spike) {
    double[] values = IntStream.range(0, 60).mapToDouble(i -> i % 19 == 18 ? spike : 0).toArray();
    Curve wild =
        new Curve(
            "wild",
            "given",
            Map.of(),
            300,
            Curve.of("", 300, values).times(),
            new double[][] {values, values});

    for (Design design : Design.values()) {
      for (List<Curve> training : List.of(CURVES, List.of(wild))) {
        Forecaster model = Samples.untrained(design, training);
        for (Curve curve : List.of(wild, wild.slice(0, 57), NEW)) {
          assertThat(model.ahead(model.splitter().split(curve), 500, 0.99))
              .allSatisfy(
                  forecast -> {
                    assertThat(forecast.upper() - forecast.lower()).isFinite();
                    assertThat(forecast.value()).isBetween(forecast.lower(), forecast.upper());
                  });
        }
      }
    }
  }

  @Test
  void aPercentageStaysWithinItsRangeUnlessTheCurveHasLeftIt() {
    Forecaster free = Samples.untrained(Design.FULL, CURVES);
    Encoding encoding =
        Encoding.of(
            new Inputs(Design.FULL, List.of("cpu_pct"), false, List.of(), List.of(), false),
            CURVES);

    assertThat(DoubleStream.of(-5, 50, 286).map(value -> encoding.clamp(value, 60)).toArray())
        .containsExactly(0, 50, 100);
    assertThat(encoding.clamp(286, 130)).isEqualTo(130);
    assertThat(encoding.clamp(-9, -2)).isEqualTo(-2);
    assertThat(free.encoding().clamp(286, 60)).isEqualTo(286);
  }

  @Test
  void aLongCurveIsCutIntoPiecesThatEndBeforeItsTestPart() {
    Curve curve = Samples.spiky(1, 25_000, 1);

    List<Curve> pieces =
        new CurveSplitter(Samples.inputs(Design.FULL), Samples.HOLDOUT, null, Samples.ONE_CLUSTER)
            .split(curve)
            .withoutTest()
            .pieces();

    assertThat(pieces).extracting(Curve::size).containsExactly(10_000, 10_000);
    assertThat(pieces.stream().flatMapToLong(piece -> Arrays.stream(piece.times())).toArray())
        .isEqualTo(Arrays.copyOf(curve.times(), 20_000));
  }

  /** If this fails, stored networks are being shown other inputs than they were trained on. */
  @ParameterizedTest
  @CsvSource({
    "full-v1, 19.427561, 23.355644",
    "classic-v1, 18.968512, 33.765545",
    "full-v2, 20.548099, 45.774172"
  })
  void aStoredModelStillGivesItsForecasts(String model, double first, double lastUpper)
      throws IOException {
    String name = model + ".json";
    try (InputStream in = ForecasterTest.class.getResourceAsStream(name)) {
      Forecaster stored = Forecaster.FILE.read(in, name);
      double[] forecasts =
          ahead(stored, Samples.spiky(99, stored.method() == Method.LSTM ? 700 : 9000, 1));

      assertThat(forecasts[1]).isCloseTo(first, within(1e-5));
      assertThat(forecasts[8]).isCloseTo(lastUpper, within(1e-5));
    }
  }
}
