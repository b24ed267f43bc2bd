package myrmex.benchmarks.harness;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import myrmex.grid.study.Estimate;

/** A Markdown table, and the ways in which figures are written in one. */
public final class Table {
  private final StringBuilder text = new StringBuilder();

  public Table(String... header) {
    row((Object[]) header);
    text.append("|---".repeat(header.length)).append("|\n");
  }

  public Table row(Object... cells) {
    text.append(
        Arrays.stream(cells)
            .map(Object::toString)
            .collect(Collectors.joining(" | ", "| ", " |\n")));
    return this;
  }

  public static String count(int count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String share(long part, long whole) {
    return String.format(Locale.ROOT, "%d of %d (%.1f%%)", part, whole, 100.0 * part / whole);
  }

  public static String seconds(double... samples) {
    return spread(samples, 1, 1) + " s";
  }

  public static String number(int decimals, double... samples) {
    return spread(samples, 1, decimals);
  }

  public static String percent(double... shares) {
    return spread(shares, 100, 3) + "%";
  }

  /** As {@link #percent}, where an infinite gap stands for a run that found no schedule. */
  public static String gap(double... gaps) {
    double[] found = Arrays.stream(gaps).filter(Double::isFinite).toArray();
    if (found.length == gaps.length) {
      return percent(gaps);
    }
    return found.length == 0
        ? "no schedule in time"
        : "%s; no schedule for %d of %d seeds"
            .formatted(percent(found), gaps.length - found.length, gaps.length);
  }

  public static String duration(double seconds) {
    return seconds < 1 ? String.format(Locale.ROOT, "%.1f ms", 1000 * seconds) : seconds(seconds);
  }

  /** A GB is 2^30 bytes here, as in the heap's size. */
  public static String gigabytes(double... bytes) {
    return spread(bytes, 1.0 / (1 << 30), 2) + " GB";
  }

  /** Up to four digits, and a margin to the same place if it shows there. */
  public static String estimate(Estimate estimate) {
    int whole = Math.abs(estimate.mean()) < 1 ? 1 : 1 + (int) Math.log10(Math.abs(estimate.mean()));
    DecimalFormat format =
        new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setMaximumFractionDigits(Math.max(0, 4 - whole));
    String margin = estimate.margin() > 0 ? format.format(estimate.margin()) : "0";
    return format.format(estimate.mean()) + (margin.equals("0") ? "" : " ± " + margin);
  }

  public static double mean(double... samples) {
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
