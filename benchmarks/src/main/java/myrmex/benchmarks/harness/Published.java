package myrmex.benchmarks.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.zip.GZIPInputStream;
import myrmex.colony.EtcFile;
import myrmex.colony.Problem;
import myrmex.core.TextTable;

/**
 * A published ETC instance, with the bound and the best makespan that {@code records.csv} lists.
 */
public record Published(String name, Path file, double lpBound, double recordMakespan)
    implements Instance {
  /** Each has 32 tasks to a machine. */
  private static final List<String> SAMPLE =
      List.of(
          "512x16/u_i_hihi.0",
          "512x16/u_s_hihi.0",
          "1024x32/A.u_c_hihi.gz",
          "2048x64/A.u_s_hihi.gz");

  /** Records are published to two decimals. */
  private static final double ROUNDING = 0.005;

  /** The instances of these shapes, such as {@code 512x16}. */
  public static List<Published> list(Path data, String... shapes) throws IOException {
    List<Published> instances =
        all(data).stream()
            .filter(
                instance ->
                    Arrays.stream(shapes).anyMatch(shape -> instance.name.startsWith(shape + "/")))
            .toList();
    if (instances.isEmpty()) {
      throw new IOException("records.csv lists no instance of " + String.join(" or ", shapes));
    }
    return instances;
  }

  /** Four instances that cover every size, from the smallest to the largest. */
  public static List<Published> sample(Path data) throws IOException {
    return named(data, SAMPLE);
  }

  public static List<Published> named(Path data, List<String> names) throws IOException {
    List<Published> instances =
        all(data).stream().filter(instance -> names.contains(instance.name)).toList();
    if (instances.size() != names.size()) {
      throw new IOException("records.csv must list each of " + names + " once");
    }
    return instances;
  }

  static List<Published> all(Path data) throws IOException {
    Path records = data.resolve("etc/records.csv");
    List<Published> instances = new ArrayList<>();
    try (InputStream in = Files.newInputStream(records);
        TextTable table =
            TextTable.open(in, records.toString(), List.of("instance", "lp_bound", "record"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        String name = row.text("instance").orElseThrow();
        instances.add(
            new Published(
                name, records.resolveSibling(name), row.number("lp_bound"), row.number("record")));
      }
    }
    return instances;
  }

  @Override
  public OptionalDouble listedBound() {
    return OptionalDouble.of(lpBound);
  }

  @Override
  public Problem read() throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return EtcFile.read(new InputStreamReader(in, StandardCharsets.UTF_8), name);
    }
  }

  String shortName() {
    return name.replaceFirst("\\.gz$", "");
  }

  @Override
  public String label() {
    return "`" + shortName() + "`";
  }

  public boolean isMetBy(double makespan) {
    return makespan < recordMakespan + ROUNDING;
  }

  boolean isBeatenBy(double makespan) {
    return makespan < recordMakespan - ROUNDING;
  }

  public double recordGap() {
    return gap(recordMakespan);
  }

  public static double meanRecordGap(List<Published> instances) {
    return instances.stream().mapToDouble(Published::recordGap).average().orElseThrow();
  }

  /** Every method's gap is taken to the same listed bound, not to its own. */
  public double gap(double makespan) {
    return makespan / lpBound - 1;
  }
}
