package myrmex.jobs.joblog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.queue.forecast.JobTimes;

/**
 * When the jobs of a log waited and ran, counted as the curves of its load count them. It has those
 * outside the log's range too, since earlier jobs hold cores in it and teach run times.
 */
public final class TimesByQueue {
  private static final double OPEN = Double.POSITIVE_INFINITY;

  private static final Table ENDED = columnsOf(JobRuns.TABLE, "cores", "start_s", "end_s");
  private static final Table RUNNING =
      columnsOf(JobRuns.RUNNING, "cores", "start_s", "duration_s", "suspended");
  private static final Table UNSTARTED =
      columnsOf(JobRuns.UNSTARTED, "requested_cores", "left_s", "jobs");

  private static final int QUEUE = ENDED.indexOf("queue");
  private static final int USER = ENDED.indexOf("user");
  private static final int LIMIT = ENDED.indexOf("requested_time_s");
  private static final int SUBMIT = ENDED.indexOf("submit_s");
  private static final int ELIGIBLE = ENDED.indexOf("eligible_s");
  private static final int CORES = ENDED.indexOf("cores");
  private static final int START = ENDED.indexOf("start_s");
  private static final int END = ENDED.indexOf("end_s");
  private static final int DURATION = RUNNING.indexOf("duration_s");
  private static final int SUSPENDED = RUNNING.indexOf("suspended");
  private static final int LEFT = UNSTARTED.indexOf("left_s");
  private static final int JOBS = UNSTARTED.indexOf("jobs");

  private final Map<String, List<JobTimes>> byQueue = new HashMap<>();
  private final Map<String, String> users = new HashMap<>();

  /** SWF has an eligible time only where it has a wait. */
  private final boolean waitsFromSubmit;

  private boolean showsHolds;

  private TimesByQueue(boolean waitsFromSubmit) {
    this.waitsFromSubmit = waitsFromSubmit;
  }

  private static Table columnsOf(Table table, String... own) {
    List<String> columns =
        new ArrayList<>(List.of("queue", "user", "requested_time_s", "submit_s", "eligible_s"));
    columns.addAll(List.of(own));
    return table.select(columns.toArray(String[]::new));
  }

  public static TimesByQueue of(StoredLog log) throws IOException {
    TimesByQueue read = new TimesByQueue(!log.rows().swf());
    Dataset all = new Dataset(log.tables().conf(), log.tables().root());
    all.scan(ENDED, row -> read.addRun(row, row.getDoubleOrNaN(END)));
    all.scan(
        RUNNING,
        row ->
            read.addRun(
                row,
                row.getBoolean(SUSPENDED)
                    ? row.getDoubleOrNaN(START) + row.getDoubleOrNaN(DURATION)
                    : OPEN));
    // A PBS job may have left the queue in records that are missing.
    NavigableSet<Double> gaps = log.format().equals("pbs") ? gapsIn(all) : new TreeSet<>();
    all.scan(UNSTARTED, row -> read.addUnstarted(row, gaps));
    return read;
  }

  /** When each gap in the cluster's curve begins. */
  private static NavigableSet<Double> gapsIn(Dataset tables) throws IOException {
    NavigableSet<Double> gaps = new TreeSet<>();
    Optional<CurveTable> load = CurveTable.loadIn(tables);
    if (load.isPresent()) {
      load.get()
          .scan(
              1,
              cluster -> {
                for (int point = 1; point < cluster.size(); point++) {
                  long end = cluster.times()[point - 1] + cluster.stepSeconds();
                  if (end < cluster.times()[point]) {
                    gaps.add((double) end);
                  }
                }
              });
    }
    return gaps;
  }

  private void addRun(Row row, double endS) {
    showsHolds |= !row.isNull(ELIGIBLE);
    double startS = row.getDoubleOrNaN(START);
    add(row, row.getLong(CORES), Math.min(startS, queuedS(row, waitsFromSubmit)), startS, endS);
  }

  private void addUnstarted(Row row, NavigableSet<Double> gaps) {
    double queuedS = queuedS(row, waitsFromSubmit && !showsHolds);
    double leftS =
        row.isNull(LEFT)
            ? Objects.requireNonNullElse(gaps.higher(queuedS), OPEN)
            : row.getDouble(LEFT);
    add(row, row.getLong(CORES) * row.getLong(JOBS), queuedS, OPEN, leftS);
  }

  private static double queuedS(Row row, boolean orElseSubmit) {
    return row.getDoubleOrNaN(row.isNull(ELIGIBLE) && orElseSubmit ? SUBMIT : ELIGIBLE);
  }

  private void add(Row row, long cores, double queuedS, double startS, double endS) {
    if (cores > 0) {
      double limitS = row.getDoubleOrNaN(LIMIT);
      byQueue
          .computeIfAbsent(row.getString(QUEUE), unused -> new ArrayList<>())
          .add(
              new JobTimes(
                  users.computeIfAbsent(row.getString(USER), name -> name),
                  cores,
                  limitS > 0 ? limitS : Double.NaN,
                  queuedS,
                  startS,
                  endS));
    }
  }

  public List<JobTimes> all() {
    return byQueue.values().stream().flatMap(List::stream).toList();
  }

  public List<JobTimes> in(String queue) {
    return byQueue.getOrDefault(queue, List.of());
  }
}
