package myrmex.benchmarks;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table, and the ways in which figures are written in one. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(String... header) {
    row((Object[]) header);
    text.append("|---".repeat(header.length)).append("|\n");
  }

  Table row(Object... cells) {
    text.append(
        Arrays.stream(cells)
            .map(Object::toString)
            .collect(Collectors.joining(" | ", "| ", " |\n")));
    return this;
  }

  static String seconds(double... samples) {
    return spread(samples, 1, 1) + " s";
  }

  static String percent(double... shares) {
    return spread(shares, 100, 3) + "%";
  }

  static double mean(double... samples) {
    return Arrays.stream(samples).average().orElseThrow();
  }

  /** The mean, with the sample standard deviation if there are several samples. */
  private static String spread(double[] samples, double scale, int decimals) {
    String format = "%." + decimals + "f";
    double mean = mean(samples);
    String shown = String.format(Locale.ROOT, format, scale * mean);
    if (samples.length == 1) {
      return shown;
    }
    double squares = Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum();
    return shown
        + String.format(
            Locale.ROOT, " ± " + format, scale * Math.sqrt(squares / (samples.length - 1)));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
