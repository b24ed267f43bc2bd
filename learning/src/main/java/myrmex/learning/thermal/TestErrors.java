package myrmex.learning.thermal;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sums the absolute errors of several methods on the same test readings. */
final class TestErrors {
  private static final int BAND_PCT = 20;

  private final Map<String, Map<Sensor, ToDoubleFunction<Sample>>> methods = new LinkedHashMap<>();
  private final Map<List<String>, DoubleSummaryStatistics> sums = new LinkedHashMap<>();

  TestErrors(ThermalModel model, List<Sample> training) {
    method(
        ThermalFit.NETWORK,
        sensor ->
            sample ->
                sensor.of(
                    model.predict(
                        model.servers().get(sample.server()), sample.loads(), sample.inletC())));
    Map<Sensor, LinearFit> lines =
        Sensor.PREDICTED.stream()
            .collect(
                Collectors.toMap(sensor -> sensor, sensor -> LinearFit.plain(training, sensor)));
    method(ThermalFit.POOLED_LINEAR, sensor -> Objects.requireNonNull(lines.get(sensor))::pooled);
    method(
        ThermalFit.PER_SERVER_LINEAR,
        sensor -> Objects.requireNonNull(lines.get(sensor))::perServer);
    method(ThermalFit.PER_SERVER_RECENT, sensor -> LinearFit.recent(training, sensor)::perServer);
  }

  private void method(String name, Function<Sensor, ToDoubleFunction<Sample>> fit) {
    Map<Sensor, ToDoubleFunction<Sample>> fits = new EnumMap<>(Sensor.class);
    Sensor.PREDICTED.forEach(sensor -> fits.put(sensor, fit.apply(sensor)));
    methods.put(name, fits);
    for (Sensor sensor : Sensor.PREDICTED) {
      Stream.concat(
              Stream.of(ThermalFit.KEPT, ThermalFit.UNSCREENED),
              IntStream.range(0, 100 / BAND_PCT).mapToObj(TestErrors::band))
          .forEach(
              readings ->
                  sums.put(
                      List.of(name, sensor.toString(), readings), new DoubleSummaryStatistics()));
    }
  }

  private static String band(int number) {
    return "load %d to %d".formatted(number * BAND_PCT, (number + 1) * BAND_PCT);
  }

  void add(Sample sample) {
    String band = band((int) Math.min(99, 100 * sample.loads().now() + 1e-9) / BAND_PCT);
    methods.forEach(
        (method, fits) ->
            fits.forEach(
                (sensor, fit) -> {
                  double predicted = fit.applyAsDouble(sample);
                  add(
                      List.of(method, sensor.toString(), ThermalFit.KEPT),
                      predicted - sensor.of(sample.measured()));
                  add(
                      List.of(method, sensor.toString(), band),
                      predicted - sensor.of(sample.measured()));
                  add(
                      List.of(method, sensor.toString(), ThermalFit.UNSCREENED),
                      predicted - sensor.of(sample.raw()));
                }));
  }

  private void add(List<String> key, double error) {
    if (!Double.isNaN(error)) {
      Objects.requireNonNull(sums.get(key)).accept(Math.abs(error));
    }
  }

  /** Bands without a reading are left out. */
  List<ThermalFit.Score> scores() {
    return sums.entrySet().stream()
        .filter(sum -> sum.getValue().getCount() > 0)
        .map(
            sum ->
                new ThermalFit.Score(
                    sum.getKey().get(0),
                    sum.getKey().get(1),
                    sum.getKey().get(2),
                    sum.getValue().getCount(),
                    sum.getValue().getAverage()))
        .toList();
  }
}
