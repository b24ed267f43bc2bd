package myrmex.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.core.TimeScale;
import org.apache.commons.lang3.StringUtils;

/** Numbers, times and metrics as the page gives them. */
public final class Words {
  /** Google's traces count from their own start, and other logs from 1970. */
  private static final long FIRST_DATE_SECONDS = 100_000_000;

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final int LONGEST_NAME = 60;
  private static final Map<String, String> METRICS =
      Map.of(
          "cpu_pct",
          "CPU utilisation, %",
          "memory_pct",
          "Memory, %",
          "cpu",
          "CPU, in the log's own unit",
          "cores",
          "Cores in use",
          "running_cores",
          "Cores in use",
          "waiting_cores",
          "Cores waited for",
          "power_w",
          "Power, W",
          "cpu_temp_c",
          "CPU temperature, °C");

  private Words() {}

  public static String count(long count, String one, String several) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
  }

  public static String count(long count, String one) {
    return count(count, one, one + "s");
  }

  /** To four digits. */
  public static String figure(double value) {
    return Math.abs(value) >= 1e3 && Math.abs(value) < 1e12
        ? String.format(Locale.ROOT, "%,.0f", value)
        : precise(new BigDecimal(value, new MathContext(4)).doubleValue());
  }

  public static String figure(JsonNode number) {
    return figure(number.asDouble());
  }

  public static String percent(double share) {
    return figure(new BigDecimal(100 * share, new MathContext(3)).doubleValue()) + "%";
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** A name from the user's data. */
  public static String name(String text) {
    return StringUtils.abbreviate(text, LONGEST_NAME);
  }

  public static String sentence(String clause) {
    return StringUtils.capitalize(clause) + (clause.endsWith(".") ? "" : ".");
  }

  /** With its unit. */
  public static String metric(String column) {
    return METRICS.getOrDefault(
        column, name(column) + (column.endsWith("_pct") ? ", %" : ", in the log's own unit"));
  }

  /** A point in time. */
  public static String time(double seconds) {
    return seconds >= FIRST_DATE_SECONDS
        ? DATE.format(Instant.ofEpochSecond((long) seconds))
        : String.format(Locale.ROOT, "%,d s", (long) seconds);
  }

  /** For data that ends at this second. */
  public static Chart.Axis timeAxis(long last) {
    return last >= FIRST_DATE_SECONDS
        ? new Chart.Axis("Time, UTC", "time", false)
        : Chart.Axis.of("Hours since the trace's start");
  }

  /** A second's place on that axis. */
  public static double timeOn(Chart.Axis axis, double seconds) {
    return axis.type().equals("time") ? seconds * 1000 : Math.round(seconds / 0.36) / 1e4;
  }

  /** To five digits, for the console. */
  public static String precise(double value) {
    BigDecimal shown =
        new BigDecimal(value, new MathContext(Math.abs(value) < 1e5 ? 5 : 7)).stripTrailingZeros();
    boolean plain = value == 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e12);
    return plain ? shown.toPlainString() : shown.toString();
  }

  /**
   * A length of time to three digits, in the unit that people would use: 40 ms, 7.5 h, 3.84 years.
   */
  public static String duration(double seconds) {
    return TimeScale.of(seconds).format(seconds, 3);
  }
}
