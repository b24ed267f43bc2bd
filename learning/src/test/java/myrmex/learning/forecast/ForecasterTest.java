package myrmex.learning.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.learning.forecast.evaluation.Method;
import myrmex.learning.forecast.evaluation.OneStepForecasts;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.Baselines;
import myrmex.learning.forecast.training.Training;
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

  @ParameterizedTest
  @EnumSource
  void noMethodSeesThePointThatItForecastsButEachSeesTheOneBefore(Design design) {
    Forecaster model = Samples.untrained(design, CURVES);
    Baselines baselines = new Baselines(model.encoding(), CURVES, new Training(2, 0.01, 1));

    OneStepForecasts forecasts =
        new OneStepForecasts(model, baselines, model.splitter().split(NEW));
    OneStepForecasts others =
        new OneStepForecasts(
            model, baselines, model.splitter().split(Samples.changed(NEW, 90, 100)));

    for (Method method : Method.values()) {
      assertThat(Arrays.mismatch(forecasts.of(method), others.of(method)))
          .as("%s", method)
          .isEqualTo(91 - 80);
    }
    assertThat(forecasts.of(Method.PERSISTENCE))
        .containsExactly(Arrays.copyOfRange(NEW.values()[0], 79, 99));
    assertThat(forecasts.of(Method.LSTM)[0]).isEqualTo(ahead(model, NEW.slice(0, 80))[1]);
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

  @Test
  void aCycleIsFoundAcrossAGapAndForecastFarAhead() {
    Forecaster model = Samples.untrained(Design.FULL, CURVES);

    List<Forecast> forecasts =
        model.ahead(model.splitter().split(Samples.spiky(99, 300, 1)), 24, 0.9);

    assertThat(forecasts)
        .filteredOn(forecast -> forecast.value() > 28)
        .extracting(Forecast::time)
        .containsExactly(26 * 3600L, 27 * 3600L);
  }

  @Test
  void intervalsHoldTheirShareOfNewPoints() {
    Forecaster model = Samples.untrained(Design.FULL, Samples.spiky(60, 1));

    assertCoverage(model, 0.5);
    assertCoverage(model, 0.9);
  }

  private static void assertCoverage(Forecaster model, double level) {
    DoubleSummaryStatistics covered = new DoubleSummaryStatistics();

    for (int seed = 1000; seed < 1085; seed++) {
      model.backtest(
          model.splitter().split(Samples.spiky(seed, 130, 1)),
          4,
          level,
          (forecast, last, actual) ->
              covered.accept(actual >= forecast.lower() && actual <= forecast.upper() ? 1 : 0));
    }

    assertThat(covered.getCount()).isGreaterThan(2000);
    assertThat(covered.getAverage()).isCloseTo(level, within(0.04));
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
        Encoding.of(new Inputs(Design.FULL, List.of("cpu_pct"), false, List.of()), CURVES);

    assertThat(DoubleStream.of(-5, 50, 286).map(value -> encoding.clamp(value, 60)).toArray())
        .containsExactly(0, 50, 100);
    assertThat(encoding.clamp(286, 130)).isEqualTo(130);
    assertThat(encoding.clamp(-9, -2)).isEqualTo(-2);
    assertThat(free.encoding().clamp(286, 60)).isEqualTo(286);
  }

  @Test
  void aLongCurveIsCutIntoPiecesThatEndBeforeItsTestPart() {
    Curve curve = Samples.spiky(1, 6000, 1);

    List<Curve> pieces =
        new CurveSplitter(Samples.inputs(Design.FULL), Samples.HOLDOUT, Samples.ONE_CLUSTER)
            .split(curve)
            .pieces();

    assertThat(pieces).extracting(Curve::size).containsExactly(1600, 1600, 1600);
    assertThat(pieces.stream().flatMapToLong(piece -> Arrays.stream(piece.times())).toArray())
        .isEqualTo(Arrays.copyOf(curve.times(), 4800));
  }

  /** If this fails, stored networks are being shown other inputs than they were trained on. */
  @ParameterizedTest
  @CsvSource({"full, 19.427561, 23.355644", "classic, 18.968512, 33.765545"})
  void aModelOfVersionOneStillGivesItsForecasts(String design, double first, double lastUpper)
      throws IOException {
    String name = design + "-v1.json";
    try (InputStream in = ForecasterTest.class.getResourceAsStream(name)) {
      double[] forecasts = ahead(Forecaster.FILE.read(in, name), Samples.spiky(99, 700, 1));

      assertThat(forecasts[1]).isCloseTo(first, within(1e-5));
      assertThat(forecasts[8]).isCloseTo(lastUpper, within(1e-5));
    }
  }
}
