package myrmex.etl.format.google2019;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import myrmex.etl.format.google.GoogleSeries;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.LineParser;

/** The raw tables of the 2019 trace, and where each column is in a line's JSON object. */
enum Google2019Table {
  COLLECTION_EVENTS,
  INSTANCE_EVENTS,
  INSTANCE_USAGE,
  MACHINE_EVENTS;

  /** The column with the members of an object that no other column takes. */
  static final String OTHER = "other_fields";

  /**
   * One member of a line.
   *
   * @param path its name, after its parent's and a dot if it is nested
   * @param isList whether it is an array, which is kept as JSON text
   */
  record Field(String path, Column column, boolean isList, long least, long largest) {
    long whole(String text) throws BadLineException {
      try {
        long value =
            Long.parseLong(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
        if (value >= least && value <= largest) {
          return value;
        }
      } catch (NumberFormatException e) {
        // Refused below, as one out of range is.
      }
      throw BadLineException.of(path, text, "a whole number from " + least + " to " + largest);
    }
  }

  private static final int LAST_EVENT = 10;
  private static final int LAST_MACHINE_EVENT = 3;

  String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Table table() {
    Stream<Column> other = Stream.of(Column.optional(OTHER, Column.Kind.TEXT));
    return new Table(
        tableName(), Stream.concat(fields().stream().map(Field::column), other).toList());
  }

  /** The members that say when a row happened, and to what. */
  List<String> keys() {
    return switch (this) {
      case COLLECTION_EVENTS -> List.of("time", "type", "collection_id");
      case INSTANCE_EVENTS -> List.of("time", "type", "collection_id", "instance_index");
      case INSTANCE_USAGE -> List.of("start_time", "end_time", "collection_id", "instance_index");
      case MACHINE_EVENTS -> List.of("time", "type", "machine_id");
    };
  }

  /**
   * The verdict on a row whose members are all stored.
   *
   * @param other the JSON object of {@link #OTHER} without its closing brace, or nothing
   */
  LineParser.Verdict completed(Row row, List<Field> fields, StringBuilder other)
      throws BadLineException {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).column().required() && row.isNull(i)) {
        throw new BadLineException("the line has no " + fields.get(i).path());
      }
    }
    if (!other.isEmpty()) {
      row.setText(fields.size(), other.append('}').toString());
    }
    return this == INSTANCE_USAGE ? GoogleSeries.checked(row) : new LineParser.Parsed(row);
  }

  List<Field> fields() {
    return switch (this) {
      case COLLECTION_EVENTS ->
          List.of(
              time("time", "time_us"),
              type(LAST_EVENT),
              id("collection_id"),
              small("scheduling_class"),
              small("missing_type"),
              small("collection_type"),
              small("priority"),
              large("alloc_collection_id"),
              text("user"),
              text("collection_name"),
              text("collection_logical_name"),
              large("parent_collection_id"),
              list("start_after_collection_ids", "start_after_collection_ids"),
              small("max_per_machine"),
              small("max_per_switch"),
              small("vertical_scaling"),
              small("scheduler"));
      case INSTANCE_EVENTS ->
          List.of(
              time("time", "time_us"),
              type(LAST_EVENT),
              id("collection_id"),
              index(),
              large("machine_id"),
              small("scheduling_class"),
              small("missing_type"),
              small("collection_type"),
              small("priority"),
              large("alloc_collection_id"),
              small("alloc_instance_index"),
              number("resource_request.cpus", "cpu_request"),
              number("resource_request.memory", "memory_request"),
              list("constraint", "constraints"));
      case INSTANCE_USAGE ->
          List.of(
              time("start_time", "start_us"),
              new Field(
                  "end_time",
                  Column.required("end_us", Column.Kind.LONG),
                  false,
                  0,
                  Long.MAX_VALUE),
              id("collection_id"),
              index(),
              large("machine_id"),
              large("alloc_collection_id"),
              small("alloc_instance_index"),
              small("collection_type"),
              number("average_usage.cpus", "average_cpu"),
              number("average_usage.memory", "average_memory"),
              number("maximum_usage.cpus", "max_cpu"),
              number("maximum_usage.memory", "max_memory"),
              number("random_sample_usage.cpus", "sampled_cpu"),
              number("random_sample_usage.memory", "sampled_memory"),
              number("assigned_memory"),
              number("page_cache_memory"),
              number("cycles_per_instruction"),
              number("memory_accesses_per_instruction"),
              number("sample_rate"),
              list("cpu_usage_distribution", "cpu_usage_distribution"),
              list("tail_cpu_usage_distribution", "tail_cpu_usage_distribution"));
      case MACHINE_EVENTS ->
          List.of(
              time("time", "time_us"),
              id("machine_id"),
              type(LAST_MACHINE_EVENT),
              text("switch_id"),
              text("platform_id"),
              number("capacity.cpus", "cpu_capacity"),
              number("capacity.memory", "memory_capacity"),
              small("missing_data_reason"));
    };
  }

  private static Field whole(String path, String name, Column.Kind kind, long least, long largest) {
    return new Field(path, Column.optional(name, kind), false, least, largest);
  }

  private static Field time(String path, String name) {
    return whole(path, name, Column.Kind.LONG, 0, Long.MAX_VALUE);
  }

  private static Field type(int last) {
    return whole("type", "type", Column.Kind.INT, 0, last);
  }

  private static Field id(String name) {
    return new Field(
        name,
        Column.required(name, Column.Kind.LONG),
        false,
        name.equals("machine_id") ? -1 : 0,
        Long.MAX_VALUE);
  }

  private static Field index() {
    return whole("instance_index", "instance_index", Column.Kind.INT, 0, Integer.MAX_VALUE);
  }

  private static Field small(String name) {
    return whole(name, name, Column.Kind.INT, -1, Integer.MAX_VALUE);
  }

  private static Field large(String name) {
    return whole(name, name, Column.Kind.LONG, -1, Long.MAX_VALUE);
  }

  private static Field number(String name) {
    return number(name, name);
  }

  private static Field number(String path, String name) {
    return new Field(path, Column.optional(name, Column.Kind.DOUBLE), false, 0, 0);
  }

  private static Field text(String name) {
    return new Field(name, Column.optional(name, Column.Kind.TEXT), false, 0, 0);
  }

  private static Field list(String path, String name) {
    return new Field(path, Column.optional(name, Column.Kind.TEXT), true, 0, 0);
  }
}
