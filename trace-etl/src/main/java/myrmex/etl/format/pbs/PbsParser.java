package myrmex.etl.format.pbs;

import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.TextParser;

/**
 * Parses accounting records. Those that follow a job's life get typed columns beside their text.
 */
final class PbsParser extends TextParser {
  /** Old Torque names every core of a job, so a record can have megabytes. */
  static final int LONGEST_LINE = 8 << 20;

  static final Table TABLE =
      new Table(
          "pbs_records",
          List.of(
              required("logged", TEXT),
              required("type", TEXT),
              optional("job_id", TEXT),
              optional("user", TEXT),
              optional("group", TEXT),
              optional("queue", TEXT),
              optional("job_name", TEXT),
              optional("submit_s", DOUBLE),
              optional("start_s", DOUBLE),
              optional("end_s", DOUBLE),
              optional("cores", LONG),
              optional("host_count", INT),
              optional("hosts", TEXT),
              optional("host_cores", TEXT),
              optional("cpu_time_s", DOUBLE),
              optional("walltime_s", DOUBLE),
              optional("memory_bytes", DOUBLE),
              optional("requested_cores", LONG),
              optional("requested_memory_bytes", DOUBLE),
              optional("requested_time_s", DOUBLE),
              optional("exit_status", LONG),
              optional("run_count", LONG),
              optional("text", TEXT)));

  private static final Pattern STAMP =
      Pattern.compile("[0-9]{1,2}/[0-9]{1,2}/[0-9]{4} [0-9]{1,2}:[0-9]{2}:[0-9]{2}(\\.[0-9]+)?");
  private static final Set<String> WITH_PAIRS = Set.of("Q", "S", "E", "R");
  private static final Set<String> WITH_NEW_HOSTS = Set.of("c", "s");
  private static final String CPU_TIME = "resources_used.cput";
  private static final String WALLTIME = "resources_used.walltime";

  private static final int LONGEST_RUN_DAYS = 730;
  static final long YEAR_2200 = 7_258_118_400L;

  PbsParser() {
    super(TABLE, LONGEST_LINE);
  }

  @Override
  protected Verdict parse(String line) throws BadLineException {
    if (line.startsWith("#")) {
      return Skipped.COMMENT;
    }
    String[] parts = line.split(";", 4);
    if (parts.length < 4 || !STAMP.matcher(parts[0]).matches()) {
      throw new BadLineException(
          "the line is not of the form MM/DD/YYYY HH:MM:SS;type;job id;text");
    }
    String type = parts[1];
    if (type.length() != 1 || !Character.isLetter(type.charAt(0))) {
      throw BadLineException.of("the record type", type, "one letter");
    }
    String id = parts[2].strip();
    if (id.length() > SortKey.LONGEST_NAME || (id.isEmpty() && WITH_PAIRS.contains(type))) {
      throw BadLineException.of("the job id", id, "1 to " + SortKey.LONGEST_NAME + " characters");
    }
    row.clear();
    set("logged", parts[0]);
    set("type", type);
    set("job_id", id);
    set("text", parts[3]);
    if (WITH_PAIRS.contains(type)) {
      PbsText text = new PbsText(parts[3]);
      PbsHosts hosts = PbsHosts.of(text);
      setPairs(text, hosts.totalCores());
      setHosts(hosts);
      if (type.equals("E") || type.equals("R")) {
        checkEnding(text, type.equals("E") && !PbsRuns.isArrayParent(id));
      }
    } else if (WITH_NEW_HOSTS.contains(type)) {
      setHosts(PbsHosts.of(new PbsText(parts[3])));
    }
    return new Parsed(row);
  }

  /** The server may still be writing it, and a value that is cut short looks like any other. */
  @Override
  public Verdict parseUnended(byte[] line, int length) {
    Verdict verdict = parse(line, length);
    return verdict instanceof Skipped ? verdict : Skipped.UNFINISHED;
  }

  private void setPairs(PbsText text, long cores) {
    set("user", text.text("user"));
    set("group", text.text("group"));
    set("queue", text.text("queue"));
    set("job_name", text.text("jobname"));
    double queued = text.whole("qtime");
    setTime("submit_s", queued > 0 ? queued : text.whole("ctime"));
    setTime("start_s", text.whole("start"));
    setTime("end_s", text.whole("end"));
    set("cpu_time_s", text.seconds(CPU_TIME));
    set("walltime_s", text.seconds(WALLTIME));
    set("memory_bytes", text.bytes("resources_used.mem"));
    setWhole("requested_cores", text.requestedCores());
    set("requested_memory_bytes", text.requestedBytes(cores));
    set("requested_time_s", text.seconds("resource_list.walltime"));
    setWhole("exit_status", text.whole("exit_status"));
    setWhole("run_count", text.whole("run_count"));
  }

  private void setHosts(PbsHosts hosts) {
    if (hosts.count() > 0) {
      setWhole("cores", (double) hosts.totalCores());
      setWhole("host_count", hosts.count());
      set("hosts", hosts.names());
      set("host_cores", hosts.coresOfEach());
    }
  }

  /** What a run is made of must be right. Any other value that is unreadable is left null. */
  private void checkEnding(PbsText text, boolean mustEnd) throws BadLineException {
    for (String key : List.of("start", "end")) {
      if (!text.text(key).isEmpty() && !(text.whole(key) >= 0 && text.whole(key) < YEAR_2200)) {
        throw BadLineException.of(key, text.text(key), "epoch seconds before the year 2200");
      }
    }
    for (String key : List.of(CPU_TIME, WALLTIME)) {
      if (!text.text(key).isEmpty() && Double.isNaN(text.seconds(key))) {
        throw BadLineException.of(key, text.text(key), "seconds or [[HH:]MM:]SS");
      }
    }
    double start = text.whole("start");
    if (!(start > 0)) {
      return;
    }
    double length = text.whole("end") > 0 ? text.whole("end") - start : text.seconds(WALLTIME);
    if (Double.isNaN(length) && mustEnd) {
      throw new BadLineException("the E record has a start but no end, so it may be cut off");
    }
    boolean ran = !row.isNull(TABLE.indexOf("hosts"));
    if (ran && length < 0) {
      throw new BadLineException("the run ends before it starts");
    }
    if (ran && length > LONGEST_RUN_DAYS * 86_400.0) {
      throw new BadLineException(
          "the run lasts more than the limit of " + LONGEST_RUN_DAYS + " days");
    }
  }

  private void set(String column, String text) {
    row.setText(TABLE.indexOf(column), text);
  }

  private void set(String column, double number) {
    row.setDoubleOrNull(TABLE.indexOf(column), number);
  }

  /** PBS writes 0 for a time that never came. */
  private void setTime(String column, double seconds) {
    set(column, seconds > 0 ? seconds : Double.NaN);
  }

  private void setWhole(String column, double number) {
    if (!Double.isNaN(number)) {
      row.setLong(TABLE.indexOf(column), (long) number);
    }
  }
}
