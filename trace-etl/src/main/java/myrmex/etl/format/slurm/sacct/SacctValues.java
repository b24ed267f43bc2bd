package myrmex.etl.format.slurm.sacct;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import myrmex.etl.text.BadLineException;
import org.apache.commons.lang3.StringUtils;

/** The texts of one record by column, and the numbers that they spell. Unknown is NaN. */
public final class SacctValues {
  private static final String UNITS = "KMGTP";
  private static final Set<String> NO_DURATION =
      Set.of("", "unlimited", "partition_limit", "invalid", "unknown", "none");
  private static final int MOST_DIGITS = 18;
  private static final Pattern GPU_GRES =
      Pattern.compile("(?:^|,)(?:gres[:/])?gpu(?::[^,]*?)??(?::([0-9]{1,9}))?(?=,|\\(|$)");

  private final Map<SacctField, String> texts = new EnumMap<>(SacctField.class);

  public void clear() {
    texts.clear();
  }

  public void set(SacctField field, String text) {
    texts.put(field, text.strip());
  }

  /** Whether the dump has this column. */
  boolean has(SacctField field) {
    return texts.containsKey(field);
  }

  /** Empty if the dump lacks the column. */
  public String text(SacctField field) {
    return texts.getOrDefault(field, "");
  }

  /** The first that is known. */
  public static double either(double first, double second) {
    return Double.isNaN(first) ? second : first;
  }

  /** Slurm writes 0 for much that it does not know. */
  public static double positive(double value) {
    return value > 0 ? value : Double.NaN;
  }

  /** A count, which {@code sacct} may shorten as in {@code 2K}. */
  public double count(SacctField field) throws BadLineException {
    return scaled(field, text(field), 1);
  }

  /** In {@code [D-]HH:MM:SS} or {@code MM:SS.mmm}. */
  public double seconds(SacctField field) throws BadLineException {
    String text = text(field);
    if (isNoDuration(text)) {
      return Double.NaN;
    }
    int dash = text.indexOf('-');
    double seconds = 0;
    int parts = 0;
    for (int from = dash + 1; from <= text.length(); parts++) {
      int to = endOf(text, ':', from);
      seconds = 60 * seconds + decimal(text, from, to);
      from = to + 1;
    }
    seconds += dash < 0 ? 0 : 86_400 * decimal(text, 0, dash);
    if (Double.isNaN(seconds) || !(parts == 3 || (parts == 2 && dash < 0))) {
      throw BadLineException.of(field.toString(), text, "a duration such as 1-02:30:00");
    }
    return seconds;
  }

  /** A duration that is a plain number of minutes, in seconds. */
  double minutes(SacctField field) throws BadLineException {
    return isNoDuration(text(field)) ? Double.NaN : 60 * count(field);
  }

  private static boolean isNoDuration(String text) {
    return (text.isEmpty() || text.charAt(0) > '9')
        && NO_DURATION.contains(text.toLowerCase(Locale.ROOT));
  }

  /** The number of one resource in a list such as {@code cpu=12,mem=62.50G}. */
  public double tres(SacctField field, String name) throws BadLineException {
    String list = text(field);
    for (int from = 0; from < list.length(); ) {
      int to = endOf(list, ',', from);
      if (list.startsWith(name, from) && list.startsWith("=", from + name.length())) {
        // Without a unit, Slurm counts the memory that is asked for in MiB, and that used in bytes.
        boolean mebibytes = name.equals("mem") && field != SacctField.TOTAL_USAGE;
        return scaled(field, list.substring(from + name.length() + 1, to), mebibytes ? 1 << 20 : 1);
      }
      from = to + 1;
    }
    return Double.NaN;
  }

  /** The GPUs in a list of TRES, which has their total, each type's number, or both. */
  double gpusOfTres(SacctField field) throws BadLineException {
    String list = text(field);
    double typed = list.isEmpty() ? Double.NaN : 0;
    for (int at = list.indexOf("gres/gpu:"); at >= 0; at = list.indexOf("gres/gpu:", at + 1)) {
      String entry = list.substring(at, endOf(list, ',', at));
      typed += scaled(field, entry.substring(entry.indexOf('=') + 1), 1);
    }
    return either(tres(field, "gres/gpu"), typed);
  }

  /** The GPUs in a list such as {@code gpu:k80:2,mic:1}. */
  double gpusOfGres(SacctField field) {
    return has(field)
        ? GPU_GRES
            .matcher(text(field))
            .results()
            .mapToDouble(gpu -> gpu.group(1) == null ? 1 : Double.parseDouble(gpu.group(1)))
            .sum()
        : Double.NaN;
  }

  /** In bytes, for the whole job: {@code 4G}, or {@code 3000Mc} a CPU, or {@code 48Gn} a node. */
  double requestedBytes(double cpus, double nodes) throws BadLineException {
    String text = text(SacctField.REQUESTED_MEMORY);
    double each = text.endsWith("c") ? cpus : text.endsWith("n") ? nodes : 1;
    return each * scaled(SacctField.REQUESTED_MEMORY, StringUtils.stripEnd(text, "cn?"), 1 << 20);
  }

  private double scaled(SacctField field, String text, double plainUnit) throws BadLineException {
    if (text.isEmpty()) {
      return Double.NaN;
    }
    int power = 1 + UNITS.indexOf(Character.toUpperCase(text.charAt(text.length() - 1)));
    double number = decimal(text, 0, text.length() - Integer.signum(power));
    if (Double.isNaN(number)) {
      throw BadLineException.of(field.toString(), text, "a number such as 12 or 62.50G");
    }
    return power == 0 ? number * plainUnit : Math.scalb(number, 10 * power);
  }

  private static int endOf(String text, char separator, int from) {
    int end = text.indexOf(separator, from);
    return end < 0 ? text.length() : end;
  }

  /** NaN unless the characters are digits, with at most one point. */
  static double decimal(String text, int from, int to) {
    long digits = 0;
    int point = -1;
    for (int at = from; at < to; at++) {
      char c = text.charAt(at);
      if (c >= '0' && c <= '9') {
        digits = 10 * digits + (c - '0');
      } else if (c == '.' && point < 0 && at > from) {
        point = at;
      } else {
        return Double.NaN;
      }
    }
    if (to <= from || to - from > MOST_DIGITS) {
      return Double.NaN;
    }
    return point < 0 ? (double) digits : digits / Math.pow(10, to - point - 1);
  }
}
