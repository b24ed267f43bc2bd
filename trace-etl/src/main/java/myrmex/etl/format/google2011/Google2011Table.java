package myrmex.etl.format.google2011;

import static myrmex.etl.table.Column.Kind.BOOLEAN;
import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;

import java.util.List;
import java.util.Locale;
import myrmex.etl.schema.TaskEventType;
import myrmex.etl.table.Column;
import myrmex.etl.table.Table;

/** The raw tables of the 2011 trace. Their columns are the file's fields, in the file's order. */
public enum Google2011Table {
  JOB_EVENTS,
  MACHINE_EVENTS,
  TASK_EVENTS,
  TASK_USAGE;

  /**
   * One field of a line.
   *
   * @param label its name in Google's schema.csv
   * @param largest the largest valid value, if it is an integer
   */
  record Field(Column column, String label, long largest) {}

  private static final int LAST_MACHINE_EVENT = 2;

  public static Google2011Table named(String tableName) {
    return valueOf(tableName.toUpperCase(Locale.ROOT));
  }

  String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Table table() {
    return new Table(tableName(), fields().stream().map(Field::column).toList());
  }

  /** The numbers of fields that a file can have. Release 2011-1 has no sampled CPU usage. */
  List<Integer> widths() {
    int all = fields().size();
    return this == TASK_USAGE ? List.of(all, all - 1) : List.of(all);
  }

  public List<Field> fields() {
    return switch (this) {
      case JOB_EVENTS ->
          List.of(
              required("time_us", LONG, "time"),
              optional("missing_info", INT, "missing info"),
              required("job_id", LONG, "job ID"),
              eventType(TaskEventType.values().length - 1),
              optional("user", TEXT, "user"),
              optional("scheduling_class", INT, "scheduling class"),
              optional("job_name", TEXT, "job name"),
              optional("logical_job_name", TEXT, "logical job name"));
      case MACHINE_EVENTS ->
          List.of(
              required("time_us", LONG, "time"),
              required("machine_id", LONG, "machine ID"),
              eventType(LAST_MACHINE_EVENT),
              optional("platform_id", TEXT, "platform ID"),
              optional("cpu_capacity", DOUBLE, "CPUs"),
              optional("memory_capacity", DOUBLE, "memory"));
      case TASK_EVENTS ->
          List.of(
              required("time_us", LONG, "time"),
              optional("missing_info", INT, "missing info"),
              required("job_id", LONG, "job ID"),
              required("task_index", INT, "task index"),
              optional("machine_id", LONG, "machine ID"),
              eventType(TaskEventType.values().length - 1),
              optional("user", TEXT, "user"),
              optional("scheduling_class", INT, "scheduling class"),
              optional("priority", INT, "priority"),
              optional("cpu_request", DOUBLE, "CPU request"),
              optional("memory_request", DOUBLE, "memory request"),
              optional("disk_request", DOUBLE, "disk space request"),
              optional("different_machines", BOOLEAN, "different machines restriction"));
      case TASK_USAGE ->
          List.of(
              required("start_us", LONG, "start time"),
              required("end_us", LONG, "end time"),
              required("job_id", LONG, "job ID"),
              required("task_index", INT, "task index"),
              optional("machine_id", LONG, "machine ID"),
              optional("cpu_rate", DOUBLE, "CPU rate"),
              optional("canonical_memory", DOUBLE, "canonical memory usage"),
              optional("assigned_memory", DOUBLE, "assigned memory usage"),
              optional("unmapped_page_cache", DOUBLE, "unmapped page cache"),
              optional("total_page_cache", DOUBLE, "total page cache"),
              optional("max_memory", DOUBLE, "maximum memory usage"),
              optional("disk_io_time", DOUBLE, "disk I/O time"),
              optional("local_disk_space", DOUBLE, "local disk space usage"),
              optional("max_cpu_rate", DOUBLE, "maximum CPU rate"),
              optional("max_disk_io_time", DOUBLE, "maximum disk IO time"),
              optional("cycles_per_instruction", DOUBLE, "cycles per instruction"),
              optional(
                  "memory_accesses_per_instruction", DOUBLE, "memory accesses per instruction"),
              optional("sample_portion", DOUBLE, "sample portion"),
              optional("aggregation_type", BOOLEAN, "aggregation type"),
              optional("sampled_cpu_rate", DOUBLE, "sampled CPU usage"));
    };
  }

  private static Field required(String name, Column.Kind kind, String label) {
    return new Field(Column.required(name, kind), label, largest(kind));
  }

  private static Field optional(String name, Column.Kind kind, String label) {
    return new Field(Column.optional(name, kind), label, largest(kind));
  }

  private static Field eventType(int last) {
    return new Field(Column.required("event_type", INT), "event type", last);
  }

  private static long largest(Column.Kind kind) {
    return kind == INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }
}
