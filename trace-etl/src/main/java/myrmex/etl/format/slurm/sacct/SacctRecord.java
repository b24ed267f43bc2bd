package myrmex.etl.format.slurm.sacct;

import static myrmex.etl.table.Column.Kind.BOOLEAN;
import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.util.List;
import java.util.stream.Stream;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/** A row of the raw table: what one dump says of a job, or of one of its steps. */
public record SacctRecord(Row row) {
  public static final Table TABLE =
      new Table(
          "sacct_records",
          List.of(
              required("job_id", TEXT),
              optional("step", TEXT),
              optional("cluster", TEXT),
              optional("user", TEXT),
              optional("group", TEXT),
              optional("account", TEXT),
              optional("partition", TEXT),
              required("state", TEXT),
              required("started", BOOLEAN),
              optional("submit_s", DOUBLE),
              optional("eligible_s", DOUBLE),
              optional("start_s", DOUBLE),
              optional("end_s", DOUBLE),
              optional("elapsed_s", DOUBLE),
              optional("cpus", LONG),
              optional("gpus", LONG),
              optional("nodes", LONG),
              optional("node_list", TEXT),
              optional("cpu_time_s", DOUBLE),
              optional("memory_bytes", DOUBLE),
              optional("requested_cpus", LONG),
              optional("requested_memory_bytes", DOUBLE),
              optional("time_limit_s", DOUBLE),
              optional("exit_status", LONG),
              optional("qos", TEXT),
              optional("job_name", TEXT)));

  public static final int ID = TABLE.indexOf("job_id");
  public static final int STEP = TABLE.indexOf("step");
  public static final int CLUSTER = TABLE.indexOf("cluster");
  public static final int USER = TABLE.indexOf("user");
  public static final int GROUP = TABLE.indexOf("group");
  public static final int ACCOUNT = TABLE.indexOf("account");
  public static final int PARTITION = TABLE.indexOf("partition");
  public static final int STATE = TABLE.indexOf("state");
  public static final int STARTED = TABLE.indexOf("started");
  public static final int SUBMIT = TABLE.indexOf("submit_s");
  public static final int ELIGIBLE = TABLE.indexOf("eligible_s");
  public static final int START = TABLE.indexOf("start_s");
  static final int END = TABLE.indexOf("end_s");
  public static final int ELAPSED = TABLE.indexOf("elapsed_s");
  public static final int CPUS = TABLE.indexOf("cpus");
  public static final int GPUS = TABLE.indexOf("gpus");
  public static final int NODES = TABLE.indexOf("nodes");
  public static final int NODE_LIST = TABLE.indexOf("node_list");
  public static final int CPU_TIME = TABLE.indexOf("cpu_time_s");
  public static final int MEMORY = TABLE.indexOf("memory_bytes");
  public static final int REQUESTED_CPUS = TABLE.indexOf("requested_cpus");
  public static final int REQUESTED_MEMORY = TABLE.indexOf("requested_memory_bytes");
  public static final int TIME_LIMIT = TABLE.indexOf("time_limit_s");
  public static final int EXIT_STATUS = TABLE.indexOf("exit_status");
  static final int QOS = TABLE.indexOf("qos");
  static final int JOB_NAME = TABLE.indexOf("job_name");

  /**
   * As the derivation carries a record: without the last two columns, and with two of its own. A
   * departure only tells an array's waiting jobs that one of them has left the group.
   */
  public static final Table CARRIED =
      new Table(
          Checkpoints.STATE_PREFIX + "records",
          Stream.concat(
                  TABLE.columns().stream().limit(QOS),
                  Stream.of(required("as_of_s", LONG), optional("departure", BOOLEAN)))
              .toList());

  public static final int AS_OF = CARRIED.indexOf("as_of_s");
  public static final int DEPARTURE = CARRIED.indexOf("departure");

  public String id() {
    return row.getString(ID);
  }

  public String state() {
    return row.getString(STATE);
  }

  public boolean isStep() {
    return !row.isNull(STEP);
  }

  public boolean hasStarted() {
    return row.getBoolean(STARTED);
  }

  /** Whether it still waited or ran when the dump was made. */
  public boolean isOpen() {
    return row.isNull(END);
  }

  /** Of a column of doubles; NaN if unknown. */
  public double number(int column) {
    return row.getDoubleOrNaN(column);
  }

  public double submit() {
    return number(SUBMIT);
  }

  public double start() {
    return number(START);
  }

  public double end() {
    return number(END);
  }

  /** The last time at which the record shows the job, or NaN. */
  public double lastSeen() {
    double ran = start() + SacctValues.either(number(ELAPSED), 0);
    return SacctValues.either(end(), hasStarted() ? ran : submit());
  }

  /** Of a carried record: its end, or else the last time in its dump. */
  public long asOf() {
    return row.getLong(AS_OF);
  }
}
