package myrmex.benchmarks.learning;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.Training;

/**
 * What each further input is worth to the shared network, on the validation part. The test part is
 * not read.
 */
public final class ForecastInputs {
  private static final int EPOCHS = 12;
  private static final int SECONDS = 55;
  private static final List<String> CPU = List.of("cpu_pct");
  private static final List<String> BOTH = List.of("cpu_pct", "memory_pct");

  private record Variant(String with, Inputs inputs) {}

  private static final List<Variant> VARIANTS =
      List.of(
          new Variant("`none`", new Inputs(Design.FULL, CPU, false, List.of())),
          new Variant("`memory_pct`", new Inputs(Design.FULL, BOTH, false, List.of())),
          new Variant(
              "`memory_pct,clock`, the default", new Inputs(Design.FULL, BOTH, true, List.of())),
          new Variant(
              "`memory_pct,clock,group`", new Inputs(Design.FULL, BOTH, true, List.of("group"))));

  private ForecastInputs() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS, VARIANTS.size());
  }

  public static String measure(Bench bench) throws IOException {
    List<Curve> known = RealCurves.read(bench).stream().map(new Holdout(0.2)::known).toList();
    int seeds = bench.seeds();
    // Nothing is timed here, so the runs may share the machine.
    List<Training.Result> results =
        IntStream.range(0, VARIANTS.size() * seeds)
            .parallel()
            .mapToObj(
                run ->
                    new Training(bench.scaled(EPOCHS), Training.USUAL_RATE, 1 + run % seeds)
                        .run(Encoding.of(VARIANTS.get(run / seeds).inputs(), known), known))
            .toList();
    Table table =
        new Table(
            "`--with`", "Validation error of `online_blend`", "Validation error of `lstm_shared`");
    for (int variant = 0; variant < VARIANTS.size(); variant++) {
      List<Training.Result> own = results.subList(variant * seeds, (variant + 1) * seeds);
      table.row(
          VARIANTS.get(variant).with(),
          Table.number(4, own.get(0).errors()[0]),
          Table.number(
              4,
              own.stream().mapToDouble(result -> result.errors()[result.bestEpoch()]).toArray()));
    }
    return table.toString();
  }
}
