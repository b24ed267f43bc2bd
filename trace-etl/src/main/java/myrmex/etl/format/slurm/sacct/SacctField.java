package myrmex.etl.format.slurm.sacct;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The columns of {@code sacct} that are read, or that may hold any text. */
enum SacctField {
  JOB_ID(Shape.ID, "JobID"),
  JOB_ID_RAW(Shape.ID, "JobIDRaw"),
  CLUSTER(Shape.NAME, "Cluster"),
  USER(Shape.NAME, "User"),
  UID(Shape.COUNT, "UID"),
  GROUP(Shape.NAME, "Group"),
  ACCOUNT(Shape.NAME, "Account"),
  PARTITION(Shape.NAME, "Partition"),
  QOS(Shape.NAME, "QOS"),
  STATE(Shape.STATE, "State"),
  EXIT_CODE(Shape.DURATION, "ExitCode"),
  SUBMIT(Shape.TIME, "Submit"),
  ELIGIBLE(Shape.TIME, "Eligible"),
  START(Shape.TIME, "Start"),
  END(Shape.TIME, "End"),
  ELAPSED(Shape.DURATION, "Elapsed"),
  ELAPSED_RAW(Shape.COUNT, "ElapsedRaw"),
  SUSPENDED(Shape.DURATION, "Suspended"),
  TIME_LIMIT(Shape.DURATION, "Timelimit"),
  TIME_LIMIT_RAW(Shape.DURATION, "TimelimitRaw"),
  CPUS(Shape.COUNT, "NCPUS", "AllocCPUS"),
  REQUESTED_CPUS(Shape.COUNT, "ReqCPUS"),
  NODES(Shape.COUNT, "NNodes", "AllocNodes"),
  NODE_LIST(Shape.NAME, "NodeList"),
  TASKS(Shape.COUNT, "NTasks"),
  ALLOCATED_TRES(Shape.TRES, "AllocTRES"),
  REQUESTED_TRES(Shape.TRES, "ReqTRES"),
  ALLOCATED_GRES(Shape.ANY, "AllocGRES"),
  REQUESTED_GRES(Shape.ANY, "ReqGRES"),
  REQUESTED_MEMORY(Shape.COUNT, "ReqMem"),
  TOTAL_CPU(Shape.DURATION, "TotalCPU"),
  USER_CPU(Shape.DURATION, "UserCPU"),
  SYSTEM_CPU(Shape.DURATION, "SystemCPU"),
  MAX_RSS(Shape.COUNT, "MaxRSS"),
  MEAN_RSS(Shape.COUNT, "AveRSS"),
  TOTAL_USAGE(Shape.TRES, "TRESUsageInTot"),
  JOB_NAME(Shape.FREE, "JobName"),
  WORK_DIR(Shape.PATH, "WorkDir"),
  OTHER_TEXT(
      Shape.FREE,
      "SubmitLine",
      "Comment",
      "AdminComment",
      "SystemComment",
      "Constraints",
      "Container",
      "Extra",
      "Licenses",
      "StdIn",
      "StdOut",
      "StdErr"),
  OTHER(Shape.ANY);

  /** Roughly what a value looks like: enough to tell the fields where a name holds separators. */
  private enum Shape {
    ID("[0-9]\\S*"),
    NAME("[^/\n]*"),
    COUNT("([0-9][0-9.]*[A-Za-z?]{0,2})?"),
    STATE("[A-Z_]{2,}( by -?[0-9]+)?"),
    TIME("[0-9][-+0-9:TZ ]*|Unknown|None|"),
    DURATION("[0-9][-0-9:.]*|UNLIMITED|Partition_Limit|INVALID|"),
    TRES("([^=\n]+=.*)?"),
    ANY(".*"),
    PATH("(?s)(/.*)?"),
    FREE("(?s).*");

    private final Pattern pattern;

    Shape(String pattern) {
      this.pattern = Pattern.compile(pattern);
    }
  }

  private static final Map<String, SacctField> BY_NAME = new HashMap<>();

  static {
    for (SacctField field : values()) {
      field.names.forEach(name -> BY_NAME.put(name.toLowerCase(Locale.ROOT), field));
    }
  }

  private final Shape shape;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  SacctField(Shape shape, String... names) {
    this.shape = shape;
    this.names = List.of(names);
  }

  static SacctField named(String name) {
    return BY_NAME.getOrDefault(name.strip().toLowerCase(Locale.ROOT), OTHER);
  }

  /** Whether users choose the text, which may then hold {@code |} and line breaks. */
  boolean isFree() {
    return shape == Shape.FREE || shape == Shape.PATH;
  }

  boolean accepts(String value) {
    return shape.pattern.matcher(value.strip()).matches();
  }

  /** As {@code sacct} spells it. */
  @Override
  public String toString() {
    return names.isEmpty() ? name() : names.get(0);
  }
}
