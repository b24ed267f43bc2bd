package myrmex.jobs.curves;

import static myrmex.jobs.Outcome.myrmex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** Writes a series CSV and ingests it. */
public final class SyntheticCurves {
  private final StringBuilder csv = new StringBuilder("series,time,user,cpu_pct,memory_pct\n");

  /** Adds a curve with steps of 300 s. Where its value is NaN it has no line. */
  public SyntheticCurves add(String name, String user, int points, IntToDoubleFunction cpu) {
    for (int point = 0; point < points; point++) {
      double value = cpu.applyAsDouble(point);
      if (!Double.isNaN(value)) {
        csv.append("%s,%d,%s,%s,%s\n".formatted(name, 300 * point, user, value, value / 2));
      }
    }
    return this;
  }

  /** Adds curves named rise-N, wave-N and spike-N, each at its own level and with its own noise. */
  public SyntheticCurves threeKinds(
      int each, int points, double noise, DoubleBinaryOperator afterwards) {
    Random random = new Random(1);
    Map<String, IntToDoubleFunction> kinds =
        new TreeMap<>(
            Map.of(
                "rise",
                point -> 4.0 * point / points,
                "wave",
                point -> 2 * Math.sin(point / 4.0),
                "spike",
                point -> point % 6 == 0 ? 4 : 0));
    kinds.forEach(
        (kind, shape) -> {
          for (int i = 0; i < each; i++) {
            double size = 1 + i % 5;
            add(
                kind + "-" + i,
                "=" + kind,
                points,
                point ->
                    afterwards.applyAsDouble(
                        point,
                        size * (10 + shape.applyAsDouble(point) + noise * random.nextGaussian())));
          }
        });
    return this;
  }

  public SyntheticCurves threeKinds(int each, int points, double noise) {
    return threeKinds(each, points, noise, (point, value) -> value);
  }

  /** Returns the ingested folder. The file is beside it, with {@code .csv} added to its name. */
  public Path ingest(Path out, Object... options) throws IOException {
    Path file = Files.writeString(Path.of(out + ".csv"), csv);
    myrmex(
            Stream.concat(
                    Stream.of("ingest", "--format", "series", "--input", file, "--out", out),
                    Stream.of(options))
                .toArray())
        .assertSucceeded();
    return out;
  }
}
