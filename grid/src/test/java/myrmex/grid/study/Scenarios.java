package myrmex.grid.study;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scenarios of {@code conf/}, for tests. */
public final class Scenarios {
  private Scenarios() {}

  /** With these rows, such as "resources,4", in place of the usual ones. */
  public static Scenario of(String study, List<Setting> settings, String... rows) {
    try (InputStream usual = Files.newInputStream(Path.of("../conf/grid-" + study + ".csv"))) {
      String text =
          "setting,value,meaning\n"
              + Stream.of(rows).map(row -> row + ",\n").collect(Collectors.joining());
      return Scenario.read(usual, study, settings)
          .changedBy(new ByteArrayInputStream(text.getBytes(UTF_8)), "mine.csv", settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The mean of a metric over a policy's runs. */
  public static double mean(List<Measurement> runs, String policy, Metric metric) {
    return runs.stream()
        .filter(run -> run.policy().equals(policy))
        .mapToDouble(run -> run.get(metric))
        .average()
        .orElseThrow();
  }
}
