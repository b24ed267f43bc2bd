package myrmex.etl.format.telemetry;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Row;

/**
 * The labels of a Prometheus series, from which Myrmex names its own. A name depends on these
 * labels alone, so that it is the same in every file, and no two files merge what differs.
 */
public record LabelSet(SortedMap<String, String> labels) {
  private static final String METRIC = "__name__";
  private static final List<String> HOSTS =
      List.of("instance", "node", "nodename", "host", "hostname");

  /** They describe a host, and are missing from a query that keeps only its instance. */
  private static final Set<String> OF_A_HOST = Set.of("job", "group", "rack");

  private static final Pattern COUNTER = Pattern.compile(".*_(total|count|sum|bucket)");
  private static final Pattern SELECTOR = Pattern.compile("([\\w:]*)\\{(.*)}");
  private static final Pattern PAIR =
      Pattern.compile("\\G *(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\" *(?:,|$)");

  /**
   * Where the values of a label set go.
   *
   * @param tags one for each of {@link SeriesGrid#LABELS}, or an empty text
   */
  public record Target(String series, String metric, List<String> tags) implements Serializable {
    public static Target of(String series, String metric) {
      return new Target(series, metric, SeriesGrid.LABELS.stream().map(tag -> "").toList());
    }

    /** Fills these columns of a row of {@link SampleTable#ofNamedValues}. */
    public void storeIn(Row row) {
      row.setText(SampleTable.NAME_AT, series);
      row.setText(SampleTable.METRIC_AT, metric);
      for (int tag = 0; tag < tags.size(); tag++) {
        row.setText(SampleTable.FIRST_LABEL_AT + tag, tags.get(tag));
      }
    }
  }

  /** To Prometheus, an empty label is no label. */
  public static LabelSet of(Map<String, String> labels) {
    SortedMap<String, String> kept = new TreeMap<>(labels);
    kept.values().removeIf(value -> value == null || value.isEmpty());
    return new LabelSet(kept);
  }

  /** From text such as {@code node_load1{instance="n1"}}, which is Grafana's default legend. */
  public static Optional<LabelSet> parse(String text) {
    Matcher selector = SELECTOR.matcher(text);
    if (!selector.matches()) {
      return Optional.empty();
    }
    Map<String, String> labels = new TreeMap<>(Map.of(METRIC, selector.group(1)));
    int end = 0;
    for (Matcher pair = PAIR.matcher(selector.group(2)); pair.find(); end = pair.end()) {
      labels.put(pair.group(1), pair.group(2).replaceAll("\\\\([\"\\\\])", "$1"));
    }
    return end == selector.group(2).length() ? Optional.of(of(labels)) : Optional.empty();
  }

  /** Whether it names its metric, which it does not after a function. */
  public boolean hasMetric() {
    return labels.containsKey(METRIC);
  }

  /**
   * The series and the metric.
   *
   * @param fileMetric the metric, unless the labels name one
   * @throws BadInputException whose message follows the file's name
   */
  public Target target(String fileMetric, LabelNaming naming) {
    Target target =
        new Target(
            series(naming),
            hasMetric() ? metric(naming) : fileMetric,
            SeriesGrid.LABELS.stream().map(tag -> valueOf(sourceOf(tag, naming))).toList());
    for (String text :
        Stream.concat(Stream.of(target.series, target.metric), target.tags.stream()).toList()) {
      if (UserText.isGarbled(text)) {
        throw new BadInputException(UserText.NOT_UTF_8);
      }
      if (text.length() > SortKey.LONGEST_NAME || text.chars().anyMatch(c -> c < ' ')) {
        throw new BadInputException(
            "has the name %s, which is over %d characters long or holds a control character. Keep fewer labels in the query, as in max by (instance) (...)."
                .formatted(BadInputException.quote(text), SortKey.LONGEST_NAME));
      }
    }
    if (SampleTable.isReserved(target.metric)) {
      throw new BadInputException(
          "has the metric %s, a name that is Myrmex's own. Rename it with --column NEW=%1$s."
              .formatted(target.metric));
    }
    return target;
  }

  private String metric(LabelNaming naming) {
    String name = Objects.requireNonNull(labels.get(METRIC));
    String lower = name.toLowerCase(Locale.ROOT);
    if (COUNTER.matcher(name).matches() && !naming.names().containsKey(lower)) {
      String query =
          name.endsWith("_bucket")
              ? "histogram_quantile(0.95, sum by (instance, le) (rate(%s[5m])))"
              : "rate(%s[5m])";
      throw new BadInputException(
          "holds %s, which by its name is a counter: a running total, not a load.\nQuery %s instead. If it is a gauge after all, read it with --column NAME=%1$s."
              .formatted(name, query.formatted(name)));
    }
    return naming.names().getOrDefault(lower, lower).replace(' ', '_');
  }

  /** The host, and then all labels that may tell its series apart. */
  private String series(LabelNaming naming) {
    String chosen = sourceOf(SampleTable.NAME, naming);
    if (!chosen.equals(SampleTable.NAME)) {
      return namedBy(Arrays.stream(chosen.split(",", -1)).map(String::strip).toList());
    }
    SortedMap<String, String> rest = new TreeMap<>(labels);
    rest.keySet().removeIf(key -> key.equals(METRIC) || naming.ignored().contains(lower(key)));
    Optional<String> host =
        HOSTS.stream()
            .flatMap(name -> rest.keySet().stream().filter(name::equalsIgnoreCase))
            .findFirst();
    if (host.isEmpty()) {
      return rest.size() > 1 ? braced(rest) : rest.values().stream().findFirst().orElse("all");
    }
    String name = rest.remove(host.get());
    rest.keySet().removeIf(key -> OF_A_HOST.contains(key) || isTag(key, naming));
    return name + (rest.isEmpty() ? "" : braced(rest));
  }

  private static boolean isTag(String key, LabelNaming naming) {
    return OF_A_HOST.contains(naming.names().getOrDefault(lower(key), ""));
  }

  private String namedBy(List<String> keys) {
    String name = keys.stream().map(this::valueOf).collect(Collectors.joining("/"));
    if (name.length() < keys.size()) {
      throw new BadInputException(
          "has the series %s, without the label %s that --column series names."
              .formatted(braced(labels), String.join(" or ", keys)));
    }
    return name;
  }

  /** The label that {@code --column} gives this role, or else the one of that name. */
  private static String sourceOf(String role, LabelNaming naming) {
    return naming.names().entrySet().stream()
        .filter(entry -> entry.getValue().equals(role))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(role);
  }

  private String valueOf(String key) {
    return labels.entrySet().stream()
        .filter(label -> label.getKey().equalsIgnoreCase(key))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  private static String lower(String key) {
    return key.toLowerCase(Locale.ROOT);
  }

  private static String braced(Map<String, String> labels) {
    return labels.entrySet().stream()
        .map(label -> label.getKey() + "=" + label.getValue())
        .collect(Collectors.joining(",", "{", "}"));
  }

  /** The refusal, to follow the file's name, of two label sets that have one target. */
  public BadInputException clashWith(LabelSet other, Target target) {
    Set<String> all = new TreeSet<>(labels.keySet());
    all.addAll(other.labels.keySet());
    String keys =
        all.stream()
            .filter(key -> !Objects.equals(labels.get(key), other.labels.get(key)))
            .collect(Collectors.joining(","));
    all.remove(METRIC);
    return new BadInputException(
        "has two series that differ in the label %s, and would both be %s of %s.\nKeep them apart with --column series=%s, or join them in the query, as in max without (%1$s) (...)."
            .formatted(
                keys,
                target.metric,
                BadInputException.quote(target.series),
                String.join(",", all)));
  }
}
