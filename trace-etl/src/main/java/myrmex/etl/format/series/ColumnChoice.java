package myrmex.etl.format.series;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.ReadOptions.Shape;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.format.telemetry.LabelNaming;
import myrmex.etl.format.telemetry.LabelSet;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.text.InputFile;

/** Decides what each column of a series CSV is, and so what names its series and metrics. */
final class ColumnChoice {
  private static final Set<String> NAMES_A_METRIC = Set.of("metric", "__name__");
  private static final Pattern NAMES_A_SERIES =
      Pattern.compile("(host|instance|machine|server|vm|node)_?(name|id)?");
  private static final int NAMES_SHOWN = 3;

  private final InputFile file;
  private final SeriesHeader header;
  private final FirstRows rows;
  private final ReadOptions options;
  private final List<String> roles;

  ColumnChoice(InputFile file, SeriesHeader header, FirstRows rows, ReadOptions options) {
    this.file = file;
    this.header = header;
    this.rows = rows;
    this.options = options;
    this.roles = new ArrayList<>(header.roles());
  }

  /**
   * Call it once.
   *
   * @throws BadInputException if the header is of no use, or leaves the layout open
   */
  Columns choose() {
    checkNames();
    if (!roles.contains(SampleTable.NAME) && options.shape() == Shape.AUTO) {
      List<Integer> names = text(field -> NAMES_A_SERIES.matcher(roles.get(field)).matches());
      if (names.size() == 1) {
        roles.set(names.get(0), SampleTable.NAME);
      }
    }
    if (!roles.contains(SampleTable.METRIC)) {
      text(field -> NAMES_A_METRIC.contains(roles.get(field))).stream()
          .findFirst()
          .ifPresent(field -> roles.set(field, SampleTable.METRIC));
    }
    if (values().size() == 2) {
      text(field -> roles.get(field).matches("units?"))
          .forEach(field -> roles.set(field, SeriesLayout.UNIT));
    }
    requireNumbers();
    return roles.contains(SampleTable.NAME) ? withMetrics("") : withoutNames();
  }

  private List<Integer> values() {
    return IntStream.range(0, roles.size())
        .filter(field -> SeriesLayout.isMetric(roles.get(field)))
        .boxed()
        .toList();
  }

  /** The columns of text that have no role yet. */
  private List<Integer> text(IntPredicate named) {
    return values().stream().filter(field -> named.test(field) && rows.holdsText(field)).toList();
  }

  private boolean isRenamed(int field) {
    return options.names().containsKey(header.name(field));
  }

  private String title(int field) {
    return isRenamed(field) ? roles.get(field) : header.cells().get(field);
  }

  /** No column is known to name the series, so the header, the file or Grafana's Metric does. */
  private Columns withoutNames() {
    for (String label : SeriesGrid.LABELS) {
      int field = roles.indexOf(label);
      if (field >= 0 && !isRenamed(field) && rows.holdsNumbers(field)) {
        throw refusal(
            "the column %s holds numbers, and has the name of a label. Give --column NEW=%1$s to read it as values, or --column %1$s=%1$s as a label."
                .formatted(label));
      }
    }
    int named = roles.indexOf(SampleTable.METRIC);
    boolean inRows = named >= 0;
    boolean hosts = options.shape() == Shape.AUTO ? areHosts(named) : options.shape() == Shape.WIDE;
    if (!hosts) {
      return withMetrics(FileNames.seriesOf(file.stem()));
    }
    String metric = FileNames.metricOf(file.stem(), options);
    if (!inRows) {
      return withHosts(metric);
    }
    if (options.shape() == Shape.WIDE || values().size() > 1) {
      throw unclear(named);
    }
    roles.set(named, SampleTable.NAME);
    int value = values().get(0);
    if (!roles.get(value).equals(SampleTable.VALUE) || isRenamed(value)) {
      return withMetrics("");
    }
    roles.set(value, metric);
    return withMetrics(metric);
  }

  /** Whether the names in this column, or else those in the header, are of hosts or of metrics. */
  private boolean areHosts(int named) {
    if (named >= 0 && (isRenamed(named) || !header.name(named).equals("metric"))) {
      return false;
    }
    List<String> names = namesIn(named);
    NameKind kind = NameKind.of(names);
    // Label sets in rows may name metrics as well as hosts.
    if (kind == NameKind.UNCLEAR
        || (named >= 0 && names.stream().anyMatch(name -> name.indexOf('{') > 0))) {
      throw unclear(named);
    }
    // In n1.csv, eth0 and eth1 are as likely to be metrics.
    if (kind == NameKind.HOST
        && !FileNames.isOfGrafana(file.stem())
        && NameKind.isNumbered(FileNames.undated(file.stem()))
        && !names.stream().allMatch(NameKind::isAddress)) {
      throw unclear(named);
    }
    return kind == NameKind.HOST;
  }

  private List<String> namesIn(int named) {
    return named >= 0
        ? rows.valuesOf(named).stream().distinct().toList()
        : values().stream().map(this::title).toList();
  }

  private BadInputException unclear(int named) {
    String names =
        namesIn(named).stream()
            .limit(NAMES_SHOWN)
            .map(BadInputException::quote)
            .collect(Collectors.joining(", "));
    String advice =
        named >= 0
            ? "Give --column series=%s if they are hosts, or --layout file if they are the metrics of one thing."
                .formatted(header.cells().get(named))
            : "Give --layout wide if each column is a host, --layout file if each is a metric of one thing, or --column series=HEADER if one holds the names.";
    return refusal(
        "no column is called series or node, and names such as %s may be those of hosts or of metrics.\n%s"
            .formatted(names, advice));
  }

  /** Each column of values is a metric, or holds the one that its row names. */
  private Columns withMetrics(String fromFileName) {
    if (roles.size() > SampleTable.MOST_COLUMNS) {
      throw tooWide(SampleTable.MOST_COLUMNS);
    }
    for (int field : values()) {
      String name = FileNames.metricName(roles.get(field).replace('_', ' '));
      if (!header.own() && !isRenamed(field) && !name.isEmpty() && !SampleTable.isReserved(name)) {
        roles.set(field, name);
      }
    }
    for (int field = 0; field < roles.size(); field++) {
      String role = roles.get(field);
      int first = roles.indexOf(role);
      if (first < field
          && !role.equals(SeriesLayout.IGNORED)
          && !role.equals(SeriesLayout.UNNAMED)) {
        throw bothGive(first, field, role);
      }
      if (SeriesLayout.isMetric(role) && SampleTable.isReserved(role)) {
        throw reserved(field);
      }
    }
    return Columns.of(roles, fromFileName, Map.of());
  }

  /** Each column of values is a series. */
  private Columns withHosts(String fileMetric) {
    if (roles.size() > SeriesParser.MOST_FIELDS) {
      throw tooWide(SeriesParser.MOST_FIELDS);
    }
    int lastTime = roles.lastIndexOf(SeriesLayout.TIME);
    if (lastTime != header.timeField()) {
      throw refusal("the header has several times. In Grafana, export the series joined by time.");
    }
    if (roles.contains(SeriesLayout.UNIT)) {
      throw notNumbers(roles.indexOf(SeriesLayout.UNIT));
    }
    for (String label : SeriesGrid.LABELS) {
      if (roles.contains(label)) {
        throw refusal(
            "a label such as %s needs a row for each host. Leave it out with --ignore-column."
                .formatted(shown(roles.indexOf(label))));
      }
    }
    Map<Integer, LabelSet.Target> hosts = new TreeMap<>();
    Map<List<String>, Integer> firsts = new HashMap<>();
    boolean namedByFile = false;
    for (int field : values()) {
      Optional<LabelSet> labels = LabelSet.parse(title(field));
      LabelSet.Target target;
      try {
        target =
            labels.isPresent()
                ? labels.get().target(fileMetric, LabelNaming.of(options))
                : LabelSet.Target.of(title(field), fileMetric);
      } catch (BadInputException e) {
        throw new BadInputException(file.name() + " " + e.getMessage(), e);
      }
      if (target.series().length() > SortKey.LONGEST_NAME) {
        throw refusal("a column's name has over %d characters.".formatted(SortKey.LONGEST_NAME));
      }
      Integer first = firsts.putIfAbsent(List.of(target.series(), target.metric()), field);
      if (first != null) {
        throw bothGive(first, field, "the series " + target.series());
      }
      namedByFile |= labels.filter(LabelSet::hasMetric).isEmpty();
      hosts.put(field, target);
      roles.set(field, SeriesLayout.HOST);
    }
    if (namedByFile && SampleTable.isReserved(fileMetric)) {
      throw refusal("the name %s is Myrmex's own. Give --column another.".formatted(fileMetric));
    }
    return Columns.of(roles, namedByFile ? fileMetric : "", hosts);
  }

  private void checkNames() {
    for (int field = 0; field < roles.size(); field++) {
      String cell = header.cells().get(field);
      if (roles.get(field).equals("date")) {
        throw refusal(
            "the header has both a date and a time. Join them in one column, or give --ignore-column date if the times hold their dates.");
      }
      if (roles.get(field).equals(SampleTable.TIME_US)
          || roles.get(field).equals(SampleTable.LINE)) {
        throw reserved(field);
      }
      if (cell.chars().anyMatch(c -> c < ' ') || UserText.isGarbled(cell)) {
        throw refusal(shown(field) + " is not UTF-8 text; save the file as CSV UTF-8.");
      }
    }
    if (values().isEmpty()) {
      throw refusal("the header has no metric; add a column of numbers, such as cpu_pct.");
    }
  }

  /** A column of text would get every line rejected, for a cause that is in the header. */
  private void requireNumbers() {
    List<Integer> texts = text(field -> rows.valuesOf(field).size() > 1);
    if (!texts.isEmpty()) {
      throw notNumbers(texts.get(0));
    }
    if (values().isEmpty()) {
      throw refusal("the rows name a metric, but no column holds its values.");
    }
  }

  private BadInputException notNumbers(int field) {
    return new BadInputException(
        "%s: the column %s holds %s, and a metric must be a number.\n%sIf it says what each row measures, give --column metric=NAME. Otherwise mend it, make it a label with --column group=NAME, or leave it out with --ignore-column NAME."
            .formatted(
                file.name(),
                shown(field),
                BadInputException.quote(rows.valuesOf(field).get(0)),
                roles.contains(SampleTable.NAME)
                    ? ""
                    : "If it names each row's series, give --column series=NAME. "));
  }

  private BadInputException bothGive(int first, int second, String what) {
    return refusal(
        "the columns %s and %s both give %s. Rename one, or leave it out with --ignore-column."
            .formatted(shown(first), shown(second), what));
  }

  private BadInputException reserved(int field) {
    return refusal(
        "the name %s is Myrmex's own. Rename the column with --column NEW=%s, or leave it out with --ignore-column."
            .formatted(shown(field), roles.get(field)));
  }

  private BadInputException tooWide(int limit) {
    return refusal("the header has more than the limit of " + limit + " columns.");
  }

  private String shown(int field) {
    return BadInputException.quote(header.name(field));
  }

  private BadInputException refusal(String problem) {
    return BadInputException.at(file.name(), header.line(), problem);
  }
}
