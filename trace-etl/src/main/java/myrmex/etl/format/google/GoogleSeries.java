package myrmex.etl.format.google;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.SpanMapper;
import myrmex.etl.derive.SpanReducer;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.mapreduce.Job;

/** The series of tasks and machines, from the usage of either of Google's traces. */
public final class GoogleSeries extends SpanMapper {
  private static final List<String> METRICS = List.of("cpu", "memory");

  /** Real windows last up to 300 s. */
  private static final long LONGEST_WINDOW = 86_400 * SeriesGrid.SECOND;

  private static final long LATEST = 1L << 60;

  // The columns of usage.
  private static final int START = 0;
  private static final int END = 1;
  static final int JOB = 2;
  static final int TASK = 3;
  private static final int MACHINE = 4;
  private static final int CPU = 5;
  private static final int MEMORY = 6;
  private static final int COLLECTION_TYPE = 7;

  private static final Map<String, List<String>> USAGE_COLUMNS =
      Map.of(
          "task_usage",
          List.of(
              "start_us",
              "end_us",
              "job_id",
              "task_index",
              "machine_id",
              "cpu_rate",
              "canonical_memory",
              "collection_type"),
          "instance_usage",
          List.of(
              "start_us",
              "end_us",
              "collection_id",
              "instance_index",
              "machine_id",
              "average_cpu",
              "average_memory",
              "collection_type"));

  /** Of each table that labels series: the label, the family and perhaps the member. */
  private static final Map<String, List<String>> LABEL_COLUMNS =
      Map.of(
          "job_events", List.of("user", "job_id"),
          "collection_events", List.of("user", "collection_id"),
          "task_events", List.of("user", "job_id", "task_index"),
          "instance_events", List.of("user", "collection_id", "instance_index"),
          "machine_events", List.of("switch_id", "machine_id"));

  private final double[] values = new double[METRICS.size()];

  @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
  private TasksWithUsage used;

  /**
   * Builds the table if there is usage. The other tables give labels, and tell which tasks exist.
   */
  public static void derive(Derivation derivation, String usage, String... labels)
      throws IOException, InterruptedException {
    Dataset tables = derivation.tables();
    List<RowInput.Part> input =
        new ArrayList<>(
            RowInput.partsOf(tables, usage, Objects.requireNonNull(USAGE_COLUMNS.get(usage))));
    if (input.isEmpty()) {
      return;
    }
    TasksWithUsage used = TasksWithUsage.among(input, tables.conf());
    for (String table : labels) {
      input.addAll(
          RowInput.partsOf(tables, table, Objects.requireNonNull(LABEL_COLUMNS.get(table))));
    }
    Job job = derivation.job(SeriesGrid.TABLE, input, GoogleSeries.class, SpanReducer.class);
    SeriesGrid.ofSeconds(derivation.stepOr(Derivation.DEFAULT_STEP_SECONDS), 0, METRICS)
        .storeIn(job.getConfiguration());
    TaskSetting.put(job, used);
    derivation.run(job);
  }

  /** A usage row, whose first two columns are its window, unless that window is impossible. */
  public static LineParser.Verdict checked(Row usage) {
    long length = usage.getLong(END) - usage.getLong(START);
    if (length < 0) {
      return new LineParser.Rejected("the window ends before it starts");
    }
    if (length > LONGEST_WINDOW) {
      return new LineParser.Rejected("the window lasts more than a day");
    }
    return usage.getLong(END) > LATEST
        ? new LineParser.Rejected("the window lies after the trace")
        : new LineParser.Parsed(usage);
  }

  @Override
  protected void setup(Context task) {
    used = TaskSetting.get(task.getConfiguration(), TasksWithUsage.class);
  }

  @Override
  protected void take(String table, Row row) throws IOException, InterruptedException {
    switch (table) {
      case "job_events", "collection_events" ->
          label(series(SeriesKind.TASK, row.getLong(1)), USER, row, 0);
      case "task_events", "instance_events" -> {
        if (used.mayInclude(row.getLong(1), row.getLong(2))) {
          label(series(SeriesKind.TASK, row.getLong(1), row.getLong(2)), USER, row, 0);
        }
      }
      case "machine_events" ->
          label(series(SeriesKind.MACHINE, Math.max(0, row.getLong(1))), RACK, row, 0);
      default -> takeUsage(row);
    }
  }

  private void takeUsage(Row row) throws IOException, InterruptedException {
    if (row.getLong(COLLECTION_TYPE) == TaskEvents.ALLOC_SET) {
      leaveOut();
      return;
    }
    values[0] = row.getDoubleOrNaN(CPU);
    values[1] = row.getDoubleOrNaN(MEMORY);
    long identity = 0;
    for (int column = START; column <= MEMORY; column++) {
      identity = HashCommon.murmurHash3(identity + 1) ^ row.getLong(column);
    }
    long start = row.getLong(START);
    long end = row.getLong(END);
    span(
        series(SeriesKind.TASK, row.getLong(JOB), row.getLong(TASK)), identity, start, end, values);
    if (row.getLong(MACHINE) > 0) {
      span(series(SeriesKind.MACHINE, row.getLong(MACHINE)), identity, start, end, values);
    }
  }
}
