package myrmex.colony.estate;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import myrmex.core.UnknownColumns;
import org.jspecify.annotations.Nullable;

/** Reads a table with a row for each type of host, or an inventory with one for each host. */
public final class HostsFile {
  public static final int MOST_TYPES = 256;

  private static final List<String> NAME_COLUMNS = List.of("type", "name", "host");

  /** What the hosts of one type have in common. The label may be empty in an inventory. */
  private record Kind(String label, List<Double> capacity, double cost) {}

  private final TextTable table;
  private final Map<String, String> columnOfMetric = new LinkedHashMap<>();
  private final @Nullable String costColumn;
  private final boolean isInventory;
  private final String nameColumn;
  private final Map<Kind, Integer> counts = new LinkedHashMap<>();
  private final Map<String, Kind> inventory = new LinkedHashMap<>();

  private HostsFile(TextTable table) {
    this.table = table;
    costColumn = Cells.firstOf(table, List.of("cost", "watts")).orElse(null);
    // Beside a count and no other name, "host" is the name of a type.
    isInventory =
        table.columns().contains("host")
            && (table.columns().contains("type") || !table.columns().contains("count"));
    nameColumn = isInventory ? "host" : Cells.firstOf(table, NAME_COLUMNS).orElseThrow();
  }

  /**
   * Reads the capacities of these metrics.
   *
   * @param optional those that the file may lack
   */
  public static HostTable read(
      InputStream in, String file, List<String> required, List<String> optional)
      throws IOException {
    try (TextTable table = TextTable.openWithAny(in, file, NAME_COLUMNS)) {
      HostsFile hosts = new HostsFile(table);
      List<String> ignored = hosts.findColumns(required, optional);
      Set<String> names = new HashSet<>();
      for (TextTable.Row row; (row = table.next()) != null; ) {
        Cells.requireRoom(row, names.size());
        hosts.add(row, names);
      }
      if (hosts.counts.isEmpty()) {
        throw new BadInputException(file + " has no hosts.");
      }
      return hosts.toTable(file, ignored);
    }
  }

  private static List<String> spellingsOf(String metric) {
    return List.of("capacity." + metric, "size." + metric, metric);
  }

  /** Returns the columns that are of no use. */
  private List<String> findColumns(List<String> required, List<String> optional) {
    List<String> known = new ArrayList<>(List.of(nameColumn, "type", "count"));
    known.addAll(costColumn == null ? List.of("cost", "watts") : List.of(costColumn));
    List<String> wanted = Stream.concat(required.stream(), optional.stream()).distinct().toList();
    for (String metric : wanted) {
      List<String> found = spellingsOf(metric).stream().filter(table.columns()::contains).toList();
      if (found.size() > 1) {
        throw table.headerFault(
            "%s and %s both give that capacity; keep one.".formatted(found.get(0), found.get(1)));
      }
      found.forEach(column -> columnOfMetric.put(metric, column));
      known.addAll(found.isEmpty() ? spellingsOf(metric) : found);
    }
    Optional<String> lacking =
        required.stream().filter(metric -> !columnOfMetric.containsKey(metric)).findFirst();
    if (lacking.isPresent()) {
      throw table.headerFault(
          "there is no capacity of %1$s; add the column capacity.%1$s, or name the metrics that count with --metrics."
              .formatted(lacking.get()));
    }
    return UnknownColumns.of(table, known);
  }

  private void add(TextTable.Row row, Set<String> names) {
    String name = Cells.requiredName(row, nameColumn);
    row.requireNotATotal(name);
    if (!names.add(name)) {
      throw row.fault(
          "%s %s is there twice; keep one row%s."
              .formatted(
                  nameColumn,
                  BadInputException.quote(name),
                  isInventory ? "" : " with a count, or name each host in a column host"));
    }
    Kind kind =
        new Kind(
            isInventory ? Cells.name(row, "type").orElse("") : name,
            columnOfMetric.values().stream().map(column -> Cells.amount(row, column)).toList(),
            costOf(row));
    int count =
        row.text("count").isPresent()
            ? Cells.whole(row, "count", 0)
            : isInventory ? 1 : HostType.UNLIMITED;
    if (isInventory && count > 1) {
      throw row.outOfRange("count", "0 or 1 for a host with a name");
    }
    if (count > 0) {
      counts.merge(kind, count, Integer::sum);
      if (isInventory) {
        inventory.put(name, kind);
      }
    }
    if (counts.size() > MOST_TYPES) {
      throw row.fault(
          String.format(
              Locale.ROOT,
              "there are over %d types of host; round the capacities and costs, so that more are alike.",
              MOST_TYPES));
    }
  }

  private double costOf(TextTable.Row row) {
    if (costColumn == null) {
      return 1;
    }
    double cost = row.number(costColumn);
    if (cost < 1e-9 || cost > 1e15) {
      throw row.outOfRange(costColumn, "above 0, from 1e-9 to 1e15");
    }
    return cost;
  }

  private HostTable toTable(String file, List<String> ignored) {
    List<Kind> kinds = List.copyOf(counts.keySet());
    List<HostType> types = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    counts.forEach(
        (kind, count) -> {
          String name = kind.label().isEmpty() ? "type" + (types.size() + 1) : kind.label();
          String free = name;
          for (int variant = 2; !taken.add(free); variant++) {
            free = name + "/" + variant;
          }
          double[] capacity = kind.capacity().stream().mapToDouble(Double::doubleValue).toArray();
          types.add(new HostType(free, count, capacity, kind.cost()));
        });
    return new HostTable(
        file,
        List.copyOf(columnOfMetric.keySet()),
        types,
        inventory.entrySet().stream()
            .map(host -> new Estate.Host(host.getKey(), kinds.indexOf(host.getValue())))
            .toList(),
        costColumn,
        ignored);
  }
}
