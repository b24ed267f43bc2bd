package myrmex.etl.format.swf;

import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.TypedNumber;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Column;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.TextParser;

/** Parses the jobs of one SWF file. Of its header only the start time and the size are read. */
final class SwfParser extends TextParser {
  static final int LONGEST_LINE = 1 << 16;

  static final Table TABLE =
      new Table(
          "swf_jobs",
          List.of(
              required("job", LONG),
              optional("submit_s", DOUBLE),
              optional("wait_s", DOUBLE),
              optional("run_s", DOUBLE),
              optional("processors", LONG),
              optional("average_cpu_s", DOUBLE),
              optional("memory_kb", DOUBLE),
              optional("requested_processors", LONG),
              optional("requested_time_s", DOUBLE),
              optional("requested_memory_kb", DOUBLE),
              optional("status", LONG),
              optional("user", LONG),
              optional("group", LONG),
              optional("executable", LONG),
              optional("queue", LONG),
              optional("partition", LONG),
              optional("preceding_job", LONG),
              optional("think_s", DOUBLE),
              optional("extra", TEXT),
              optional("unix_start_s", LONG)));

  private static final int FIELDS = TABLE.indexOf("extra");
  private static final int UNIX_START = TABLE.indexOf("unix_start_s");
  private static final Set<String> NEVER_NEGATIVE =
      Set.of("job", "submit_s", "run_s", "processors");
  private static final double UNKNOWN = -1;
  private static final double LARGEST = 1e15;

  private static final Pattern SPACE = Pattern.compile("[\\s\\u00a0]+|(?=;)");
  private static final Pattern START_TIME =
      Pattern.compile("(?i);\\s*UnixStartTime\\s*:\\s*([0-9]{1,12})\\b.*");

  private static final Pattern SIZE =
      Pattern.compile("(?i);\\s*MaxProcs\\s*:\\s*([1-9][0-9]{0,8})\\s*");

  private Map<String, String> footer = Map.of();

  SwfParser() {
    super(TABLE, LONGEST_LINE);
  }

  @Override
  protected Verdict parse(String line) throws BadLineException {
    if (line.startsWith(";")) {
      Matcher start = START_TIME.matcher(line);
      if (start.matches()) {
        row.setLong(UNIX_START, Long.parseLong(start.group(1)));
      }
      Matcher size = SIZE.matcher(line);
      if (size.matches()) {
        footer = Map.of(JobRuns.STATED_CORES_KEY, size.group(1));
      }
      return Skipped.COMMENT;
    }
    String[] fields = SPACE.split(line, FIELDS + 1);
    if (fields.length < FIELDS) {
      throw new BadLineException(
          "the line has %d of a job's %d fields, which spaces must separate"
              .formatted(fields.length, FIELDS));
    }
    for (int i = 0; i < FIELDS; i++) {
      store(i, fields[i]);
    }
    row.setText(FIELDS, fields.length > FIELDS ? fields[FIELDS] : "");
    return new Parsed(row);
  }

  @Override
  public Map<String, String> footer() {
    return footer;
  }

  private void store(int field, String text) throws BadLineException {
    Column column = TABLE.columns().get(field);
    boolean whole = column.kind() == Column.Kind.LONG;
    double value = number(text);
    if (value == UNKNOWN && !column.required()) {
      row.setNull(field);
    } else if (!(Math.abs(value) < LARGEST)
        || (whole && value != Math.rint(value))
        || (value < 0 && NEVER_NEGATIVE.contains(column.name()))) {
      throw BadLineException.of(
          "field %d (%s)".formatted(field + 1, column.name()),
          text,
          (whole ? "a whole number" : "a number")
              + " from 0 up"
              + (column.required() ? "" : ", or -1"));
    } else if (whole) {
      row.setLong(field, (long) value);
    } else {
      row.setDouble(field, value);
    }
  }

  private static double number(String text) {
    try {
      return TypedNumber.parse(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
