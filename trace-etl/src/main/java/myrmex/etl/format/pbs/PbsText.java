package myrmex.etl.format.pbs;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} pairs of one accounting record. */
final class PbsText {
  /** What users name freely. Torque does not quote it, so it may look like further pairs. */
  private static final Set<String> FREE_TEXT = Set.of("jobname", "account");

  private static final Set<String> NAMES = Set.of("jobname", "account", "project", "user", "group");

  /** What {@link #closingQuote} gives if no further quote could close one. */
  private static final int NEVER = -2;

  private static final Pattern DURATION =
      Pattern.compile("(?:(?:([0-9]{1,9}):)?([0-9]{1,9}):)?([0-9]{1,15}(?:\\.[0-9]{1,9})?)");
  private static final Pattern SIZE =
      Pattern.compile("(?i)([0-9]{1,20}(?:\\.[0-9]{1,9})?)([kmgtp]?)([bw]?)");
  private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,15}");
  private static final Pattern NODES =
      Pattern.compile("(?:([0-9]{1,9})(?=:|$))?(?:.*?:ppn=([0-9]{1,9}))?.*");
  private static final Pattern NODE_GPUS =
      Pattern.compile("(?:([0-9]{1,9})(?=:))?.*?:gpus=([0-9]{1,9})(?:[:#].*)?");
  private static final String NO_PROJECT = "_pbs_project_default";
  private static final String UNITS = "kmgtp";
  private static final int WORD_BYTES = 8;

  private final Map<String, String> values = new HashMap<>();

  /**
   * The keys before the free text are the server's own, and after it the server has the last word.
   */
  PbsText(String text) {
    Set<String> settled = Set.of();
    int unclosed = 0;
    for (int at = 0; at < text.length(); ) {
      int end = wordEnd(text, at);
      int equals = equalsIn(text, at, end);
      if (equals < end) {
        String key = text.substring(at, equals).toLowerCase(Locale.ROOT);
        int quote = equals + 1 < end ? 1 + "\"'".indexOf(text.charAt(equals + 1)) : 0;
        int closing = quote == 0 || (unclosed & quote) != 0 ? -1 : closingQuote(text, equals + 1);
        // A quote that is never closed is searched for once, however often it is opened.
        unclosed |= closing == NEVER ? quote : 0;
        end = closing >= 0 ? closing + 1 : NAMES.contains(key) ? nameEnd(text, end) : end;
        if (settled.isEmpty() && FREE_TEXT.contains(key)) {
          settled = Set.copyOf(values.keySet());
        }
        if (!settled.contains(key)) {
          values.put(
              key,
              closing < 0 ? text.substring(equals + 1, end) : text.substring(equals + 2, closing));
        }
      }
      at = end + 1;
    }
  }

  private static int wordEnd(String text, int from) {
    int space = text.indexOf(' ', from);
    return space < 0 ? text.length() : space;
  }

  /** The first equals sign of a word, or else its end. */
  private static int equalsIn(String text, int start, int end) {
    int at = start;
    while (at < end && text.charAt(at) != '=') {
      at++;
    }
    return at;
  }

  /** Torque does not quote a name with spaces, so it goes on up to the next pair. */
  private static int nameEnd(String text, int firstWordEnd) {
    int end = firstWordEnd;
    for (int at = end + 1; at < text.length(); ) {
      int next = wordEnd(text, at);
      if (equalsIn(text, at, next) < next) {
        break;
      }
      end = next > at ? next : end;
      at = next + 1;
    }
    return end;
  }

  /**
   * The next quote of the same kind that ends a word; negative if none does before one opens a
   * value.
   */
  private static int closingQuote(String text, int opening) {
    char quote = text.charAt(opening);
    for (int at = text.indexOf(quote, opening + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
      if (at + 1 == text.length() || text.charAt(at + 1) == ' ') {
        return at;
      }
      if (text.charAt(at - 1) == '=') {
        return -1;
      }
    }
    return NEVER;
  }

  /** The value of a key in lower case, or empty. */
  String text(String key) {
    return values.getOrDefault(key, "");
  }

  /** NaN if the key is absent or its value is not a whole number. */
  double whole(String key) {
    return parseWhole(text(key));
  }

  private static double parseWhole(String value) {
    return WHOLE.matcher(value).matches() ? Long.parseLong(value) : Double.NaN;
  }

  /**
   * From {@code ncpus} or {@code select}, or Torque's {@code nodes=2:ppn=8+n7} and {@code procs};
   * NaN without any.
   */
  double requestedCores() {
    double cores = whole("resource_list.procs") > 0 ? whole("resource_list.procs") : 0;
    for (String chunk : text("resource_list.nodes").split("\\+", -1)) {
      Matcher parts = NODES.matcher(chunk);
      if (!chunk.isEmpty() && parts.matches()) {
        cores += Math.max(1, number(parts.group(1))) * Math.max(1, number(parts.group(2)));
      }
    }
    double ncpus = whole("resource_list.ncpus");
    ncpus = Double.isNaN(ncpus) ? selected("ncpus", PbsText::parseWhole) : ncpus;
    return ncpus > cores || cores == 0 ? ncpus : cores;
  }

  /**
   * For the whole job, from the first that it has of {@code mem}, {@code pmem}, {@code vmem} and
   * {@code pvmem}; NaN without any. Those with a p are for each process, and so for each core.
   */
  double requestedBytes(long allocatedCores) {
    for (String resource : List.of("mem", "vmem")) {
      double bytes = bytes("resource_list." + resource);
      if (Double.isNaN(bytes)) {
        bytes = selected(resource, PbsText::parseBytes);
      }
      if (Double.isNaN(bytes)) {
        double processes = allocatedCores > 0 ? (double) allocatedCores : requestedCores();
        bytes = bytes("resource_list.p" + resource) * processes;
      }
      if (!Double.isNaN(bytes)) {
        return bytes;
      }
    }
    return Double.NaN;
  }

  /** What the job is charged to: the first that it has of an account, a project and a group. */
  String account() {
    return Stream.of(text("account"), text("project"), text("group"))
        .filter(name -> !name.isEmpty() && !name.equals(NO_PROJECT))
        .findFirst()
        .orElse("");
  }

  /**
   * Those in Torque's {@code exec_gpus=n1-gpu/0+n1-gpu/1}, or else those requested; NaN if the
   * record names none, since a site may hand them out by queue or by node instead.
   */
  double gpus() {
    if (!text("exec_gpus").isEmpty()) {
      return (double) Stream.of(text("exec_gpus").split("\\+", -1)).distinct().count();
    }
    double gpus = whole("resource_list.ngpus");
    gpus = Double.isNaN(gpus) ? selected("ngpus", PbsText::parseWhole) : gpus;
    return gpus >= 0 ? gpus : gpusOfNodes();
  }

  /** From {@code nodes=2:ppn=8:gpus=2+n7:gpus=1}, where the number is for each node. */
  private double gpusOfNodes() {
    double sum = Double.NaN;
    for (String chunk : text("resource_list.nodes").split("\\+", -1)) {
      Matcher parts = NODE_GPUS.matcher(chunk);
      if (parts.matches()) {
        double gpus = Math.max(1, number(parts.group(1))) * number(parts.group(2));
        sum = Double.isNaN(sum) ? gpus : sum + gpus;
      }
    }
    return sum;
  }

  /** The sum of a resource in {@code select=2:ncpus=8:mem=4gb+ncpus=1}; NaN if no chunk has it. */
  private double selected(String resource, ToDoubleFunction<String> parser) {
    double sum = Double.NaN;
    for (String chunk : text("resource_list.select").split("\\+", -1)) {
      String[] parts = chunk.split(":", -1);
      for (String part : parts) {
        if (part.startsWith(resource + "=")) {
          double each = parser.applyAsDouble(part.substring(resource.length() + 1));
          double copies = parseWhole(parts[0]);
          sum = (Double.isNaN(sum) ? 0 : sum) + each * (Double.isNaN(copies) ? 1 : copies);
        }
      }
    }
    return sum;
  }

  /** Whether a record of a job that ran lacks all that only PBS Professional and OpenPBS write. */
  boolean isTorque() {
    return text("exec_vnode").isEmpty()
        && text("resource_list.select").isEmpty()
        && !text("exec_host").contains("*");
  }

  /** Seconds, from {@code [[HH:]MM:]SS[.ms]}; NaN for anything else. */
  double seconds(String key) {
    Matcher parts = DURATION.matcher(text(key));
    if (!parts.matches()) {
      return Double.NaN;
    }
    return 3600 * number(parts.group(1)) + 60 * number(parts.group(2)) + number(parts.group(3));
  }

  /** Bytes, from a size such as {@code 4gb} or {@code 10KW}; NaN for anything else. */
  double bytes(String key) {
    return parseBytes(text(key));
  }

  private static double parseBytes(String value) {
    Matcher parts = SIZE.matcher(value.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Double.NaN;
    }
    int power = parts.group(2).isEmpty() ? 0 : 1 + UNITS.indexOf(parts.group(2));
    return Math.scalb(number(parts.group(1)), 10 * power)
        * (parts.group(3).equals("w") ? WORD_BYTES : 1);
  }

  private static double number(@Nullable String digits) {
    return digits == null ? 0 : Double.parseDouble(digits);
  }
}
