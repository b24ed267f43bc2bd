package myrmex.etl.format.telemetry;

import java.util.Locale;
import java.util.regex.Pattern;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleTable;

/** What a file's name says where its text names no series, or no metric. */
public final class FileNames {
  private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)\\.(csv|tsv|txt|dat|json)$");

  /** What Grafana adds to the title of a panel. */
  private static final Pattern EXPORTED =
      Pattern.compile("(?<=.)-data(-as-[a-z]+)?-[0-9]{4}-[0-9]{2}-[0-9]{2}[ _][0-9]{2}.*");

  /** A date, an epoch or a browser's mark of a copy, which differ between files of one metric. */
  private static final Pattern DATED =
      Pattern.compile("[0-9]{4,}([-_. :T]+[0-9]+)*Z?|\\([0-9]+\\)");

  private FileNames() {}

  public static boolean isOfGrafana(String stem) {
    return EXPORTED.matcher(stem).find();
  }

  /** The series of a file that holds one. */
  public static String seriesOf(String stem) {
    return EXPORTED.matcher(EXTENSION.matcher(stem).replaceFirst("")).replaceFirst("");
  }

  /** What the files of several days have in common. */
  public static String undated(String stem) {
    return DATED.matcher(seriesOf(stem)).replaceAll(" ").strip();
  }

  /** The metric of a file that holds one. To {@code --column} it is also known as {@code value}. */
  public static String metricOf(String stem, ReadOptions options) {
    String own = metricName(undated(stem));
    String usable = own.isEmpty() || SampleTable.isReserved(own) ? SampleTable.VALUE : own;
    return options
        .names()
        .getOrDefault(usable, options.names().getOrDefault(SampleTable.VALUE, usable))
        .replace(' ', '_');
  }

  /**
   * A title such as {@code CPU usage [%]} as a name that is easy to type, {@code cpu_usage_pct}.
   */
  public static String metricName(String title) {
    return title
        .toLowerCase(Locale.ROOT)
        .replace("%", " pct ")
        .replace("/s", " per s")
        .replaceAll("[^\\p{L}\\p{N}]+", " ")
        .strip()
        .replace(' ', '_');
  }
}
