package myrmex.etl.format.series;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import myrmex.etl.format.telemetry.LabelSet;

/** Whether names in a file are those of things or of what is measured, as far as they show it. */
enum NameKind {
  HOST,
  METRIC,
  UNCLEAR;

  private static final Set<String> MEASURES =
      Set.of(
          ("value values average avg mean median min minimum max maximum sum count total cpu cores gpu mem"
                  + " memory ram swap disk network net bytes load usage used util utilization utilisation pct"
                  + " percent power watts energy temp temperature humidity fan voltage current frequency"
                  + " latency throughput bandwidth requests rate iops capacity")
              .split(" "));

  private static final Pattern WORD_BREAK = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern JOINED =
      Pattern.compile("(cpu|gpu|mem|memory)(util|us|load|temp).*");

  /** With a port, as an address, or as an EC2 instance. */
  private static final Pattern ADDRESS =
      Pattern.compile("\\S+:[0-9]{2,5}|[0-9]{1,3}(\\.[0-9]{1,3}){3}|i-[0-9a-f]{8,17}");

  /** Such as n1, web-01 or db.example.org. */
  private static final Pattern NUMBERED_OR_DOTTED =
      Pattern.compile("(?i)(?=.*[0-9]|.*\\..*\\.)[a-z][-_.a-z0-9]*( [0-9]+)?");

  private static final Pattern LOAD_AVERAGE = Pattern.compile("(?i)(node_)?load_?(1|5|15)");
  private static final Pattern QUANTILE = Pattern.compile("(?i)[pq](25|50|75|90|95|99)[.0-9]*");

  /** The kind that all these names have. */
  static NameKind of(Collection<String> names) {
    List<NameKind> kinds = names.stream().map(NameKind::of).distinct().toList();
    return kinds.size() == 1 ? kinds.get(0) : UNCLEAR;
  }

  /** Whether it can be nothing but a host. */
  static boolean isAddress(String name) {
    return LabelSet.parse(name).isPresent() || ADDRESS.matcher(name).matches();
  }

  /** Whether it is a host's name, or a bare number. */
  static boolean isNumbered(String name) {
    return of(name) == HOST || name.matches("[0-9]+");
  }

  private static NameKind of(String name) {
    if (isAddress(name)) {
      return HOST;
    }
    if (LOAD_AVERAGE.matcher(name).matches()) {
      return METRIC;
    }
    boolean measures =
        Arrays.stream(WORD_BREAK.split(name))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .anyMatch(word -> MEASURES.contains(word) || JOINED.matcher(word).matches());
    if (measures) {
      // gpu01 may be a host, and "n1 cpu" is a host's metric.
      return name.chars().anyMatch(Character::isDigit) ? UNCLEAR : METRIC;
    }
    return NUMBERED_OR_DOTTED.matcher(name).matches() && !QUANTILE.matcher(name).matches()
        ? HOST
        : UNCLEAR;
  }
}
