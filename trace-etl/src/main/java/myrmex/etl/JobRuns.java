package myrmex.etl;

import static myrmex.etl.Column.Kind.DOUBLE;
import static myrmex.etl.Column.Kind.INT;
import static myrmex.etl.Column.Kind.LONG;
import static myrmex.etl.Column.Kind.TEXT;
import static myrmex.etl.Column.optional;
import static myrmex.etl.Column.required;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The table with one row for each attempt of a batch job that ran. */
public final class JobRuns {
  /** One row. The work is 0 if the log does not say how long the run took. */
  public record Run(String jobId, int run, double coreSeconds) {}

  /**
   * When and by whom a run was asked for. A time or percentage that the log does not have is NaN.
   */
  public record Submission(
      String jobId,
      String user,
      double submitS,
      double startS,
      double durationS,
      long cores,
      double cpuPct) {}

  /** The table's name. */
  public static final String NAME = "job_runs";

  static final Table TABLE =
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
              required("outcome", TEXT)));

  static final int JOB = TABLE.indexOf("job_id");
  static final int RUN = TABLE.indexOf("run");
  static final int START = TABLE.indexOf("start_s");
  static final int END = TABLE.indexOf("end_s");
  static final int DURATION = TABLE.indexOf("duration_s");
  static final int CORES = TABLE.indexOf("cores");
  static final int CPU_TIME = TABLE.indexOf("cpu_time_s");
  static final int CPU_PERCENT = TABLE.indexOf("cpu_pct");
  static final int OUTCOME = TABLE.indexOf("outcome");

  private JobRuns() {}

  /** As {@link #read}, for a replay of the log. */
  public static void readSubmissions(Configuration conf, Path ingested, Consumer<Submission> sink)
      throws IOException {
    new TableFolder(conf, ingested)
        .scan(
            TABLE.select("job_id", "user", "submit_s", "start_s", "duration_s", "cores", "cpu_pct"),
            row ->
                sink.accept(
                    new Submission(
                        row.getString(0),
                        row.getString(1),
                        row.getDoubleOrNaN(2),
                        row.getDoubleOrNaN(3),
                        row.getDoubleOrNaN(4),
                        row.getLong(5),
                        row.getDoubleOrNaN(6))));
  }

  /**
   * Streams the runs, in no particular order. A folder without the table has none.
   *
   * @throws BadInputException if a file is damaged, or was written by a newer release
   */
  public static void read(Configuration conf, Path ingested, Consumer<Run> sink)
      throws IOException {
    new TableFolder(conf, ingested)
        .scan(
            TABLE.select("job_id", "run", "duration_s", "cores"),
            row ->
                sink.accept(
                    new Run(row.getString(0), row.getInt(1), row.getDouble(2) * row.getLong(3))));
  }
}
