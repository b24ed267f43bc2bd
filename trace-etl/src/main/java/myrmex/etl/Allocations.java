package myrmex.etl;

import static myrmex.etl.Column.Kind.BOOLEAN;
import static myrmex.etl.Column.Kind.DOUBLE;
import static myrmex.etl.Column.Kind.LONG;
import static myrmex.etl.Column.Kind.TEXT;
import static myrmex.etl.Column.optional;
import static myrmex.etl.Column.required;

import java.util.List;

/** The table with one row for each stretch of time in which a batch job held the same cores. */
public final class Allocations {
  /** The table's name. */
  public static final String NAME = "allocations";

  static final Table TABLE =
      new Table(
          NAME,
          List.of(
              required("job_id", TEXT),
              required("start_s", DOUBLE),
              required("end_s", DOUBLE),
              required("running", BOOLEAN),
              required("cores", LONG),
              required("hosts", TEXT),
              required("host_cores", TEXT),
              optional("cpu_pct", DOUBLE),
              optional("first_host_cpu_pct", DOUBLE)));

  static final int JOB = TABLE.indexOf("job_id");
  static final int START = TABLE.indexOf("start_s");
  static final int END = TABLE.indexOf("end_s");
  static final int RUNNING = TABLE.indexOf("running");
  static final int CORES = TABLE.indexOf("cores");
  static final int HOSTS = TABLE.indexOf("hosts");
  static final int HOST_CORES = TABLE.indexOf("host_cores");
  static final int CPU_PERCENT = TABLE.indexOf("cpu_pct");
  static final int FIRST_HOST_CPU_PERCENT = TABLE.indexOf("first_host_cpu_pct");

  private Allocations() {}
}
