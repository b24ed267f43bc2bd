package myrmex.etl.format.google2019;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.etl.format.google2019.Google2019Table.COLLECTION_EVENTS;
import static myrmex.etl.format.google2019.Google2019Table.INSTANCE_EVENTS;
import static myrmex.etl.format.google2019.Google2019Table.INSTANCE_USAGE;
import static myrmex.etl.format.google2019.Google2019Table.MACHINE_EVENTS;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;

/**
 * The header of a table that BigQuery exported as CSV, with a column for each nested member.
 *
 * @param line its number in the file
 * @param names as the file spells them
 */
record FlatHeader(char separator, long line, List<String> names) implements Serializable {
  /** What {@link #columns} gives for a name that is no member of the table. */
  static final int OTHER = -1;

  private static final char[] SEPARATORS = {',', ';', '\t'};
  private static final int MOST_COLUMNS = 256;

  /** Every header has one of these, and few other lines do. */
  private static final List<String> HINTS = List.of("collection", "machine", "events_type");

  /** The first line that names the columns of a table, after any title. */
  static Optional<FlatHeader> in(List<String> head) {
    for (int i = 0; i < head.size() && !head.get(i).startsWith("{"); i++) {
      String lowerCase = head.get(i).toLowerCase(Locale.ROOT);
      if (HINTS.stream().noneMatch(lowerCase::contains)) {
        continue;
      }
      byte[] line = head.get(i).getBytes(UTF_8);
      for (char separator : SEPARATORS) {
        List<String> names = new CsvFields(MOST_COLUMNS, separator).cells(line, line.length);
        FlatHeader header = new FlatHeader(separator, i + 1, names);
        if (header.isGoogles()) {
          return Optional.of(header);
        }
      }
    }
    return Optional.empty();
  }

  /** Curves that were computed from the trace may keep some of its columns beside their name. */
  boolean isGoogles() {
    if (hasAny("series", "node")) {
      return false;
    }
    if (hasAny("collection_id")) {
      return isKaggles() || Arrays.stream(columns()).filter(column -> column != OTHER).count() > 2;
    }
    return isKaggles() || isOfAttributes() || (hasAny("machine_id") && hasAny("type"));
  }

  /** A machine and a type alone are in other tables too. */
  boolean isDistinct() {
    return table() != MACHINE_EVENTS
        || isKaggles()
        || isOfAttributes()
        || hasAny("switch_id", "platform_id", "missing_data_reason")
        || hasAny("capacity", "capacity_cpus", "capacity_memory");
  }

  boolean isOfAttributes() {
    return hasAny("machine_id") && hasAny("name") && hasAny("value") && hasAny("deleted");
  }

  private boolean isKaggles() {
    return hasAny("instance_events_type", "collections_events_type");
  }

  Google2019Table table() {
    if (!hasAny("collection_id")) {
      return MACHINE_EVENTS;
    }
    if (hasAny("start_time", "end_time", "start_us", "end_us")) {
      return INSTANCE_USAGE;
    }
    return hasAny("instance_index", "machine_id", "cpus", "cpu_request", "resource_request_cpus")
        ? INSTANCE_EVENTS
        : COLLECTION_EVENTS;
  }

  /** For each name, the index of its column in the raw table, or {@link #OTHER}. */
  int[] columns() {
    List<Google2019Table.Field> fields = table().fields();
    return names.stream()
        .map(FlatHeader::plain)
        .mapToInt(
            name ->
                IntStream.range(0, fields.size())
                    .filter(i -> isNameOf(fields.get(i), name))
                    .findFirst()
                    .orElse(OTHER))
        .toArray();
  }

  /** Unless a query renames it, BigQuery calls {@code capacity.cpus} just {@code cpus}. */
  private boolean isNameOf(Google2019Table.Field field, String name) {
    return name.equals(plain(field.path()))
        || name.equals(field.column().name())
        || (field.path().endsWith("." + name) && table() != INSTANCE_USAGE);
  }

  /**
   * Refuses a header whose rows would give wrong tables.
   *
   * @throws BadInputException with the cause
   */
  void check(InputFile file) {
    Optional<String> fault = fault();
    if (fault.isPresent()) {
      throw BadInputException.at(file.name(), line, fault.get());
    }
  }

  private Optional<String> fault() {
    if (isKaggles()) {
      return Optional.of(
          "this is Kaggle's joined table of the 2019 trace, whose event names disagree with Google's codes.\nExport instance_events or instance_usage from BigQuery, or use Google's JSON files.");
    }
    Google2019Table table = table();
    if (table == INSTANCE_USAGE && hasAny("type")) {
      return Optional.of(
          "the header joins events (type) and usage (start_time, end_time). Export each table by itself.");
    }
    List<Google2019Table.Field> fields = table.fields();
    List<Integer> columns = Arrays.stream(columns()).boxed().toList();
    for (int i = 0; i < names.size(); i++) {
      int first = columns.indexOf(columns.get(i));
      if (columns.get(i) != OTHER && first < i) {
        return Optional.of(
            "the columns %s and %s both give %s. Leave one out."
                .formatted(quoted(first), quoted(i), fields.get(columns.get(i)).path()));
      }
      String name = plain(names.get(i));
      if (fields.stream().anyMatch(field -> field.path().startsWith(name + "."))) {
        return Optional.of(
            "the column %1$s is nested. Export it as JSON, or select %1$s.cpus AS %1$s_cpus, and its memory likewise."
                .formatted(name));
      }
      if (table == INSTANCE_USAGE && List.of("cpus", "memory").contains(name)) {
        return Optional.of(
            "the column %1$s may be the average, the maximum or the sample. Name it, such as average_usage_%1$s."
                .formatted(name));
      }
    }
    // A line of JSON leaves out a 0, but a column that was not selected could have held anything.
    List<String> missing =
        IntStream.range(0, fields.size())
            .filter(i -> table.keys().contains(fields.get(i).path()) && !columns.contains(i))
            .mapToObj(i -> fields.get(i).path())
            .toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the header has no %s. Export %s with at least %s."
                .formatted(
                    String.join(" or ", missing),
                    table.tableName(),
                    String.join(", ", table.keys())));
  }

  private String quoted(int index) {
    return BadInputException.quote(names.get(index));
  }

  private boolean hasAny(String... wanted) {
    return names.stream().map(FlatHeader::plain).anyMatch(List.of(wanted)::contains);
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace('.', '_').replace(' ', '_');
  }
}
