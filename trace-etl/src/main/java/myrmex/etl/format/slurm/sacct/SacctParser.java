package myrmex.etl.format.slurm.sacct;

import static myrmex.etl.format.slurm.sacct.SacctValues.either;
import static myrmex.etl.format.slurm.sacct.SacctValues.positive;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.table.Row;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.TextParser;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the values of each record into a row. A subclass finds the values in a line. */
abstract class SacctParser extends TextParser {
  /** A job of {@code --json} is one line, with all its steps. */
  static final int LONGEST_LINE = 32 << 20;

  private static final double LONGEST_RUN_SECONDS = 730 * 86_400;
  private static final double MOST_CPUS = Integer.MAX_VALUE;

  /** A job that a signal ended gets this status plus the signal's number, as in PBS. */
  private static final int SIGNALLED = 256;

  /** The columns that are stored as they are. */
  private static final Map<SacctField, Integer> NAMES =
      new EnumMap<>(
          Map.of(
              SacctField.CLUSTER, SacctRecord.CLUSTER,
              SacctField.USER, SacctRecord.USER,
              SacctField.GROUP, SacctRecord.GROUP,
              SacctField.ACCOUNT, SacctRecord.ACCOUNT,
              SacctField.PARTITION, SacctRecord.PARTITION,
              SacctField.QOS, SacctRecord.QOS));

  protected final SacctValues values = new SacctValues();

  private final @Nullable ZoneId zone;
  private final Dump.Builder dump = new Dump.Builder();

  SacctParser(@Nullable ZoneId zone) {
    super(SacctRecord.TABLE, LONGEST_LINE);
    this.zone = zone;
  }

  @Override
  public final Map<String, String> footer() {
    return dump.footer();
  }

  /** Dumps may have been joined into one file. */
  void beginDump() {
    dump.endWindow();
  }

  /** Counts a row that is to be stored in the file's footer. */
  protected final Row noted(Row stored) {
    dump.add(new SacctRecord(stored));
    return stored;
  }

  /** Fills the row from the values. */
  protected final Row fill() throws BadLineException {
    row.clear();
    Matcher id =
        JobId.parse(
            values.text(values.has(SacctField.JOB_ID) ? SacctField.JOB_ID : SacctField.JOB_ID_RAW));
    row.setText(SacctRecord.ID, id.group(1));
    row.setText(SacctRecord.STEP, Objects.requireNonNullElse(id.group(2), ""));
    for (Map.Entry<SacctField, Integer> name : NAMES.entrySet()) {
      String text = values.text(name.getKey());
      if (text.length() > SortKey.LONGEST_NAME) {
        throw BadLineException.of(name.getKey().toString(), text, "at most 1,024 characters");
      }
      row.setText(name.getValue(), text);
    }
    if (row.isNull(SacctRecord.USER) && id.group(2) == null) {
      row.setText(SacctRecord.USER, values.text(SacctField.UID));
    }
    row.setText(SacctRecord.JOB_NAME, values.text(SacctField.JOB_NAME));
    String state =
        StringUtils.substringBefore(values.text(SacctField.STATE), ' ').toUpperCase(Locale.ROOT);
    if (state.isEmpty() || !StringUtils.containsOnly(state, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")) {
      throw BadLineException.of(
          "State", values.text(SacctField.STATE), "a state such as COMPLETED");
    }
    row.setText(SacctRecord.STATE, state);
    fillTimes(state);
    fillResources();
    fillUsage();
    return row;
  }

  private void fillTimes(String state) throws BadLineException {
    double elapsed =
        either(values.seconds(SacctField.ELAPSED), values.count(SacctField.ELAPSED_RAW));
    double span = elapsed + either(values.seconds(SacctField.SUSPENDED), 0);
    SacctTimes times = SacctTimes.of(values, zone, span);
    double start = values.has(SacctField.START) ? times.start() : times.end() - span;
    boolean noNodes = values.text(SacctField.NODE_LIST).startsWith("None assigned");
    boolean waits = JobStates.waits(state);
    boolean started =
        !Double.isNaN(start)
            && !waits
            && !noNodes
            && !JobId.isGroup(row.getString(SacctRecord.ID))
            && (!values.text(SacctField.NODE_LIST).isEmpty()
                || either(elapsed, times.end() - start) != 0
                || !JobStates.canEndAWait(state));
    double end = waits ? Double.NaN : times.end();
    if (Double.isNaN(end) && !waits && !JobStates.runs(state)) {
      end = started ? start + span : either(start, times.submit());
      if (started && Double.isNaN(end)) {
        throw new BadLineException("the state is " + state + ", but there is no End or Elapsed");
      }
    }
    if (started && end < start) {
      throw new BadLineException("the job ends before it starts");
    }
    if (started && (end - start > LONGEST_RUN_SECONDS || elapsed > LONGEST_RUN_SECONDS)) {
      throw new BadLineException("the job runs for over 730 days");
    }
    row.setBoolean(SacctRecord.STARTED, started);
    row.setDoubleOrNull(SacctRecord.SUBMIT, times.submit());
    row.setDoubleOrNull(SacctRecord.ELIGIBLE, times.eligible());
    row.setDoubleOrNull(SacctRecord.START, started ? start : Double.NaN);
    row.setDoubleOrNull(SacctRecord.END, end);
    row.setDoubleOrNull(SacctRecord.ELAPSED, elapsed);
    row.setDoubleOrNull(
        SacctRecord.TIME_LIMIT,
        positive(
            either(
                values.seconds(SacctField.TIME_LIMIT), values.minutes(SacctField.TIME_LIMIT_RAW))));
  }

  private void fillResources() throws BadLineException {
    boolean started = row.getBoolean(SacctRecord.STARTED);
    double cpus = counted(SacctField.CPUS, SacctField.ALLOCATED_TRES, "cpu");
    double requested = counted(SacctField.REQUESTED_CPUS, SacctField.REQUESTED_TRES, "cpu");
    double nodes = counted(SacctField.NODES, SacctField.ALLOCATED_TRES, "node");
    if (cpus > MOST_CPUS || requested > MOST_CPUS) {
      throw new BadLineException("the job has over 2,147,483,647 CPUs");
    }
    String list = started ? values.text(SacctField.NODE_LIST) : "";
    if (!list.isEmpty() && row.isNull(SacctRecord.STEP)) {
      nodes = NodeList.expand(list).size();
    }
    row.setText(SacctRecord.NODE_LIST, list);
    row.setLongOrNull(SacctRecord.NODES, nodes);
    row.setLongOrNull(SacctRecord.CPUS, started ? cpus : Double.NaN);
    row.setLongOrNull(SacctRecord.REQUESTED_CPUS, started ? requested : either(requested, cpus));
    row.setDoubleOrNull(
        SacctRecord.REQUESTED_MEMORY,
        either(
            positive(values.requestedBytes(either(cpus, requested), nodes)),
            either(
                positive(values.tres(SacctField.REQUESTED_TRES, "mem")),
                positive(values.tres(SacctField.ALLOCATED_TRES, "mem")))));

    // Older releases have GPUs as TRES only if the site chose so, but always as GRES.
    double gpus = Double.NaN;
    for (double shown :
        new double[] {
          values.gpusOfTres(SacctField.ALLOCATED_TRES),
          values.gpusOfGres(SacctField.ALLOCATED_GRES),
          values.gpusOfTres(SacctField.REQUESTED_TRES),
          values.gpusOfGres(SacctField.REQUESTED_GRES) * either(nodes, 1)
        }) {
      gpus = either(positive(gpus), either(shown, gpus));
    }
    row.setLongOrNull(SacctRecord.GPUS, gpus);
  }

  private double counted(SacctField own, SacctField list, String name) throws BadLineException {
    double count = positive(values.count(own));
    return Double.isNaN(count) ? positive(values.tres(list, name)) : count;
  }

  private void fillUsage() throws BadLineException {
    double parts = values.seconds(SacctField.USER_CPU) + values.seconds(SacctField.SYSTEM_CPU);
    row.setDoubleOrNull(
        SacctRecord.CPU_TIME, positive(either(values.seconds(SacctField.TOTAL_CPU), parts)));

    // MaxRSS is that of the largest task, so it gives a step's memory only with their number.
    String step = row.getString(SacctRecord.STEP);
    boolean oneTask =
        step.equals("batch") || step.equals("interactive") || row.getLong(SacctRecord.CPUS) == 1;
    double tasks =
        either(
            positive(values.count(SacctField.TASKS)),
            oneTask
                ? 1
                : step.equals("extern")
                    ? (double) Math.max(1, row.getLong(SacctRecord.NODES))
                    : Double.NaN);
    double each =
        either(positive(values.count(SacctField.MEAN_RSS)), values.count(SacctField.MAX_RSS));
    double bytes = either(positive(values.tres(SacctField.TOTAL_USAGE, "mem")), each * tasks);
    row.setDoubleOrNull(SacctRecord.MEMORY, each == 0 ? either(bytes, 0) : bytes);

    String[] exit = values.text(SacctField.EXIT_CODE).split(":", -1);
    double code = SacctValues.decimal(exit[0], 0, exit[0].length());
    double signal = exit.length == 2 ? SacctValues.decimal(exit[1], 0, exit[1].length()) : 0;
    row.setLongOrNull(SacctRecord.EXIT_STATUS, signal > 0 ? SIGNALLED + signal : code);
  }
}
