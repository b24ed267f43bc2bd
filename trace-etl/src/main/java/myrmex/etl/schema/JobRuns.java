package myrmex.etl.schema;

import static myrmex.etl.table.Column.Kind.BOOLEAN;
import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.core.JobRun;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Table;

/** The table with one row for each attempt of a batch job that ran. */
public final class JobRuns {
  /** The table's name. */
  public static final String NAME = "job_runs";

  /** The footer key of a raw file whose log says how many cores its cluster has. */
  public static final String STATED_CORES_KEY = "myrmex.stated_cores";

  public static final Table TABLE =
      new Table(
          NAME,
          List.of(
              required("job_id", TEXT),
              required("run", INT),
              optional("user", TEXT),
              optional("group", TEXT),
              optional("queue", TEXT),
              optional("submit_s", DOUBLE),
              optional("start_s", DOUBLE),
              optional("end_s", DOUBLE),
              optional("duration_s", DOUBLE),
              required("cores", LONG),
              optional("host_count", INT),
              optional("hosts", TEXT),
              optional("host_cores", TEXT),
              optional("cpu_time_s", DOUBLE),
              optional("cpu_pct", DOUBLE),
              optional("memory_bytes", DOUBLE),
              optional("requested_cores", LONG),
              optional("requested_memory_bytes", DOUBLE),
              optional("requested_time_s", DOUBLE),
              optional("exit_status", LONG),
              required("outcome", TEXT),
              optional("core_time_s", DOUBLE),
              required("first_host_cpu_only", BOOLEAN),
              optional("account", TEXT),
              optional("gpus", LONG),
              optional("eligible_s", DOUBLE),
              optional("cause", TEXT)));

  /** The jobs that still run at the end of the log. Their times are those up to then. */
  public static final Table RUNNING =
      new Table(
          "running_jobs",
          Stream.concat(
                  TABLE
                      .select(
                          "job_id",
                          "user",
                          "group",
                          "queue",
                          "submit_s",
                          "start_s",
                          "duration_s",
                          "cores",
                          "host_count",
                          "hosts",
                          "host_cores",
                          "requested_cores",
                          "requested_memory_bytes",
                          "requested_time_s",
                          "core_time_s")
                      .columns()
                      .stream(),
                  Stream.concat(
                      Stream.of(required("suspended", BOOLEAN)),
                      TABLE.select("account", "gpus", "eligible_s").columns().stream()))
              .toList());

  /**
   * The stays in a queue that led to no start: of the jobs that still wait, which have no {@code
   * left_s}, and of those that left. One row stands for {@code jobs} of an array.
   */
  public static final Table UNSTARTED =
      new Table(
          "unstarted_jobs",
          List.of(
              required("job_id", TEXT),
              optional("user", TEXT),
              optional("account", TEXT),
              optional("queue", TEXT),
              optional("submit_s", DOUBLE),
              optional("eligible_s", DOUBLE),
              optional("left_s", DOUBLE),
              required("jobs", LONG),
              optional("requested_cores", LONG),
              optional("requested_time_s", DOUBLE)));

  public static final int JOB = TABLE.indexOf("job_id");
  public static final int RUN = TABLE.indexOf("run");
  public static final int START = TABLE.indexOf("start_s");
  public static final int END = TABLE.indexOf("end_s");
  public static final int DURATION = TABLE.indexOf("duration_s");
  public static final int CORES = TABLE.indexOf("cores");
  public static final int CPU_TIME = TABLE.indexOf("cpu_time_s");
  public static final int CPU_PERCENT = TABLE.indexOf("cpu_pct");
  public static final int OUTCOME = TABLE.indexOf("outcome");
  public static final int CORE_TIME = TABLE.indexOf("core_time_s");
  public static final int CAUSE = TABLE.indexOf("cause");
  public static final int FIRST_HOST_ONLY = TABLE.indexOf("first_host_cpu_only");

  private JobRuns() {}

  /**
   * Streams the runs, in no particular order. A folder without the table has none.
   *
   * @throws BadInputException if a file is damaged, or was written by a newer release
   */
  public static void read(Dataset tables, Consumer<JobRun> sink) throws IOException {
    tables.scan(
        TABLE.select(
            "job_id",
            "user",
            "submit_s",
            "start_s",
            "duration_s",
            "cores",
            "cpu_pct",
            "core_time_s",
            "requested_time_s"),
        row ->
            sink.accept(
                new JobRun(
                    row.getString(0),
                    row.getString(1),
                    row.getDoubleOrNaN(2),
                    row.getDoubleOrNaN(3),
                    row.getDoubleOrNaN(4),
                    row.getDouble(7) > 0
                        ? Math.round(row.getDouble(7) / row.getDouble(4))
                        : row.getLong(5),
                    row.getDoubleOrNaN(6),
                    row.getDoubleOrNaN(8))));
  }

  /**
   * The cores that runs on several hosts most often take of each, by core-hours. That is the size
   * of the cluster's usual node, since such runs mostly take whole ones.
   */
  public static OptionalInt usualHostCores(Dataset tables) throws IOException {
    Map<Integer, Double> coreSeconds = new TreeMap<>();
    tables.scan(
        TABLE.select("cores", "host_count", "duration_s"),
        row -> {
          long cores = row.getLong(0);
          int hosts = row.isNull(1) ? 0 : row.getInt(1);
          if (hosts > 1 && cores >= hosts && cores % hosts == 0 && row.getDoubleOrNaN(2) > 0) {
            coreSeconds.merge((int) (cores / hosts), cores * row.getDouble(2), Double::sum);
          }
        });
    return coreSeconds.entrySet().stream().max(Map.Entry.comparingByValue()).stream()
        .mapToInt(Map.Entry::getKey)
        .findAny();
  }
}
