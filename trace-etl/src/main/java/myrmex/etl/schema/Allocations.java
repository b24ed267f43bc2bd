package myrmex.etl.schema;

import static myrmex.etl.table.Column.Kind.BOOLEAN;
import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.util.List;
import myrmex.etl.table.Table;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.io.api.Binary;

/** The table with one row for each stretch of time in which a batch job held the same cores. */
public final class Allocations {
  /** The table's name. */
  public static final String NAME = "allocations";

  public static final Table TABLE =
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
              optional("first_host_cpu_pct", DOUBLE),
              optional("queue", TEXT)));

  public static final int JOB = TABLE.indexOf("job_id");
  public static final int START = TABLE.indexOf("start_s");
  public static final int END = TABLE.indexOf("end_s");
  public static final int RUNNING = TABLE.indexOf("running");
  public static final int CORES = TABLE.indexOf("cores");
  public static final int HOSTS = TABLE.indexOf("hosts");
  public static final int HOST_CORES = TABLE.indexOf("host_cores");
  public static final int CPU_PERCENT = TABLE.indexOf("cpu_pct");
  public static final int FIRST_HOST_CPU_PERCENT = TABLE.indexOf("first_host_cpu_pct");
  public static final int QUEUE = TABLE.indexOf("queue");

  private Allocations() {}

  /** A job's id without its server. */
  public static Binary jobNumber(String id) {
    int end = StringUtils.indexOfAny(id, '.', '@');
    return Binary.fromString(end < 0 ? id : id.substring(0, end));
  }
}
