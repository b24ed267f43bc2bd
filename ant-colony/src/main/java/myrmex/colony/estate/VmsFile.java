package myrmex.colony.estate;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import myrmex.core.UnknownColumns;
import org.jspecify.annotations.Nullable;

/** Reads a table with a row for each VM: its provisioned sizes, and its rules. */
public final class VmsFile {
  private static final String SIZE = "size.";
  private static final String LIMIT = "max_per_host";
  private static final List<String> COLUMNS =
      List.of("series", "group", LIMIT, "apart", "together", "pinned");
  private static final Set<String> YES = Set.of("yes", "true");
  private static final Set<String> NO = Set.of("", "no", "false");
  private static final Pattern BETWEEN_LABELS = Pattern.compile("[,;|]");

  /** Such as {@code size_cpu} or {@code sise.cpu}, up to the metric. */
  private static final Pattern NEARLY_SIZE = Pattern.compile("^(sizes?[-_: ]|[^.]+\\.)");

  private final TextTable table;
  private final Map<String, String> columnOfMetric = new LinkedHashMap<>();
  private final Map<String, Integer> mostPerHost = new HashMap<>();
  private final Map<String, Spellings> spellingsByColumn = new HashMap<>();

  private VmsFile(TextTable table) {
    this.table = table;
  }

  /**
   * Reads every row.
   *
   * @param bare the metrics whose sizes may also be in a column of just their name
   */
  public static VmTable read(InputStream in, String file, List<String> bare) throws IOException {
    try (TextTable table = TextTable.open(in, file, List.of("series"))) {
      VmsFile reader = new VmsFile(table);
      List<String> ignored = reader.findColumns(bare);
      Map<String, VmTable.Vm> vms = new LinkedHashMap<>();
      for (TextTable.Row row; (row = table.next()) != null; ) {
        Cells.requireRoom(row, vms.size());
        VmTable.Vm vm = reader.vmOf(row);
        reader.requireOneSpelling(row, "group", Stream.ofNullable(vm.group()).toList());
        reader.requireOneSpelling(row, "apart", vm.apart());
        reader.requireOneSpelling(row, "together", vm.together());
        if (vms.put(vm.series(), vm) != null) {
          throw row.fault(
              "series %s is there twice; keep one row."
                  .formatted(BadInputException.quote(vm.series())));
        }
      }
      if (vms.isEmpty()) {
        throw new BadInputException(file + " has no VMs.");
      }
      return new VmTable(
          file, List.copyOf(reader.columnOfMetric.keySet()), vms, reader.mostPerHost, ignored);
    }
  }

  /** Returns the columns that are of no use. */
  private List<String> findColumns(List<String> bare) {
    List<String> known = new ArrayList<>(COLUMNS);
    for (String column : table.columns()) {
      if (column.startsWith(SIZE) && column.length() > SIZE.length()) {
        columnOfMetric.put(column.substring(SIZE.length()), column);
      } else if (bare.contains(column) && !table.columns().contains(SIZE + column)) {
        columnOfMetric.put(column, column);
      } else if (NEARLY_SIZE.matcher(column).find()) {
        known.add(NEARLY_SIZE.matcher(column).replaceFirst(SIZE));
      }
    }
    known.addAll(columnOfMetric.values());
    return UnknownColumns.of(table, known);
  }

  private VmTable.Vm vmOf(TextTable.Row row) {
    String series = Cells.requiredName(row, "series");
    row.requireNotATotal(series);
    String group = Cells.name(row, "group").orElse(null);
    if (row.text(LIMIT).isPresent()) {
      addLimit(row, group);
    }
    String pinned = Cells.name(row, "pinned").orElse("");
    return new VmTable.Vm(
        series,
        row.line(),
        columnOfMetric.values().stream()
            .mapToDouble(
                column -> row.text(column).isPresent() ? Cells.amount(row, column) : Double.NaN)
            .toArray(),
        group,
        labels(row, "apart", group),
        labels(row, "together", group),
        isAmong(pinned, YES) || isAmong(pinned, NO) ? null : pinned,
        isAmong(pinned, YES));
  }

  private void requireOneSpelling(TextTable.Row row, String column, List<String> labels) {
    Spellings spellings = spellingsByColumn.computeIfAbsent(column, unused -> new Spellings());
    for (String label : labels) {
      Optional<String> problem = spellings.add(label);
      if (problem.isPresent()) {
        throw row.fault(column + " " + problem.get());
      }
    }
  }

  private void addLimit(TextTable.Row row, @Nullable String group) {
    if (group == null) {
      throw row.fault(LIMIT + " limits a group, and the row has none; fill in group.");
    }
    int most = Cells.whole(row, LIMIT, 1);
    Integer earlier = mostPerHost.put(group, most);
    if (earlier != null && earlier != most) {
      throw row.fault(
          "%s of group %s is %d, and %d on an earlier row; give one limit."
              .formatted(LIMIT, BadInputException.quote(group), most, earlier));
    }
  }

  /** A yes stands for the row's group. */
  private static List<String> labels(TextTable.Row row, String column, @Nullable String group) {
    String cell = Cells.name(row, column).orElse("");
    if (isAmong(cell, NO)) {
      return List.of();
    }
    if (isAmong(cell, YES)) {
      if (group == null) {
        throw row.fault(
            "%s is %s, and the row has no group; give a label that those VMs share."
                .formatted(column, cell));
      }
      return List.of(group);
    }
    return BETWEEN_LABELS
        .splitAsStream(cell)
        .map(String::strip)
        .filter(label -> !label.isEmpty())
        .distinct()
        .toList();
  }

  private static boolean isAmong(String cell, Set<String> words) {
    return words.contains(cell.toLowerCase(Locale.ROOT));
  }
}
