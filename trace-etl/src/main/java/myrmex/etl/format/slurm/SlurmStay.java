package myrmex.etl.format.slurm;

import static myrmex.etl.format.slurm.sacct.SacctValues.either;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import myrmex.etl.format.slurm.sacct.JobStates;
import myrmex.etl.format.slurm.sacct.NodeList;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.format.slurm.sacct.SacctValues;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;

/** One stay of a job in the queue, and the run that followed if there was one. */
final class SlurmStay {
  /** Slurm takes a while to end a job that has passed its time limit. */
  private static final double GRACE_SECONDS = 600;

  private static final double UNLIMITED_SECONDS = 7 * 86_400;

  /** One host's CPU time can pass its cores times the elapsed time by about this factor. */
  private static final double ONE_HOST_TOLERANCE = 1.05;

  /** A step with no more CPU time than this did none of the job's work. */
  private static final double IDLE_CPU_SECONDS = 1;

  /** A stretch of time with the same cores. */
  private record Phase(SacctRecord record, double start, double seconds) {
    double coreSeconds() {
      return seconds * record.row().getLong(SacctRecord.CPUS);
    }
  }

  /** More than one if the job changed its size, or {@code --truncate} cut it. */
  private final List<SacctRecord> parts = new ArrayList<>();

  private final Map<String, SacctRecord> steps = new LinkedHashMap<>();

  SlurmStay(SacctRecord record) {
    parts.add(record);
  }

  /** Lets its wait begin no sooner than the job's earlier run ended. */
  void requeueAt(double time) {
    Row row = first().row().copy();
    for (int column : List.of(SacctRecord.SUBMIT, SacctRecord.ELIGIBLE)) {
      if (row.getDoubleOrNaN(column) < time && !(first().start() < time)) {
        row.setDouble(column, time);
      }
    }
    parts.set(0, new SacctRecord(row));
  }

  SacctRecord first() {
    return parts.get(0);
  }

  SacctRecord last() {
    return parts.get(parts.size() - 1);
  }

  void continueWith(SacctRecord part) {
    parts.add(part);
  }

  /** A step that several dumps have counts as the last to show its end has it. */
  void addStep(SacctRecord step) {
    steps.merge(
        step.row().getString(SacctRecord.STEP),
        step,
        (known, again) -> again.isOpen() && !known.isOpen() ? known : again);
  }

  boolean hasEnded() {
    return !last().isOpen() && !JobStates.runs(last().state());
  }

  /** Of a run that has not ended. */
  double lastSeen() {
    SacctRecord last = last();
    return last.isOpen() && last.row().isNull(SacctRecord.ELAPSED)
        ? (double) last.asOf()
        : last.lastSeen();
  }

  boolean isSuspended() {
    return last().state().equals("SUSPENDED");
  }

  /** Whether a run that has not ended may still go on at the end of the log. */
  boolean stillRuns(DumpSet dumps) {
    double limit = first().start() + last().number(SacctRecord.TIME_LIMIT);
    // The elapsed time of a suspended job stands still, so only its dump tells when it was seen.
    double seen = isSuspended() ? (double) last().asOf() : lastSeen();
    double due = Math.max(seen, either(limit, seen + UNLIMITED_SECONDS));
    return due + GRACE_SECONDS >= dumps.end() && !dumps.hasDropped(seen);
  }

  /**
   * Slurm tells for how long a job was suspended, but not when. That time is put at the end.
   *
   * @param until the end, if the job has none
   */
  private List<Phase> phases(double until) {
    List<Phase> phases = new ArrayList<>();
    double start = first().start();
    for (int i = 0; i < parts.size(); i++) {
      SacctRecord part = parts.get(i);
      boolean goesOn = i == parts.size() - 1 && !hasEnded();
      double end = goesOn ? until : part.isOpen() ? parts.get(i + 1).submit() : part.end();
      if (i + 1 < parts.size()) {
        // A day whose dump is missing may lie between two cut parts.
        end = Math.max(either(end, start), parts.get(i + 1).start());
      }
      double elapsed =
          !goesOn && start == part.start() && end == part.end()
              ? part.number(SacctRecord.ELAPSED)
              : Double.NaN;
      double span = Math.max(0, end - start);
      phases.add(new Phase(part, start, Math.min(span, either(elapsed, span))));
      start += span;
    }
    return phases;
  }

  private double cpuSeconds() {
    double ofSteps = 0;
    for (SacctRecord step : steps.values()) {
      ofSteps += step.row().getDouble(SacctRecord.CPU_TIME);
    }
    double own = last().number(SacctRecord.CPU_TIME);
    return parts.size() > 1 || Double.isNaN(own) ? either(SacctValues.positive(ofSteps), own) : own;
  }

  /** That of the largest step; unknown if that of a step which may be larger is. */
  private double memoryBytes() {
    double most = last().row().getDouble(SacctRecord.MEMORY);
    for (SacctRecord step : steps.values()) {
      if (step.row().isNull(SacctRecord.MEMORY)
          && step.number(SacctRecord.CPU_TIME) > IDLE_CPU_SECONDS) {
        return Double.NaN;
      }
      most = Math.max(most, step.row().getDouble(SacctRecord.MEMORY));
    }
    return SacctValues.positive(most);
  }

  /** Slurm sees the processes on other nodes only if {@code srun} started them. */
  boolean hasFirstHostCpuOnly() {
    Row job = first().row();
    if (job.getLong(SacctRecord.NODES) < 2) {
      return false;
    }
    double firstHostCores = 0;
    for (SacctRecord step : steps.values()) {
      String name = step.row().getString(SacctRecord.STEP);
      if (name.equals("batch")) {
        firstHostCores = (double) step.row().getLong(SacctRecord.CPUS);
      } else if (!name.equals("extern") || step.number(SacctRecord.CPU_TIME) > IDLE_CPU_SECONDS) {
        return false;
      }
    }
    return cpuSeconds() <= ONE_HOST_TOLERANCE * firstHostCores * (last().end() - first().start());
  }

  private double cpuPercent(List<Phase> phases) {
    return !hasEnded() || hasFirstHostCpuOnly()
        ? Double.NaN
        : 100 * cpuSeconds() / coreSeconds(phases);
  }

  private static double seconds(List<Phase> phases) {
    return phases.stream().mapToDouble(Phase::seconds).sum();
  }

  private static double coreSeconds(List<Phase> phases) {
    return phases.stream().mapToDouble(Phase::coreSeconds).sum();
  }

  private Row rowOf(Table table, String id, List<Phase> phases, DumpSet dumps) {
    Row record = first().row();
    Row row = dumps.rowOf(table, id, record);
    // The record of a job that changed its size has the time of that change in these two.
    if (first().submit() > first().start()) {
      row.setNull(table.indexOf("submit_s"));
    }
    if (first().number(SacctRecord.ELIGIBLE) > first().start()) {
      row.setNull(table.indexOf("eligible_s"));
    }
    row.copy(table.indexOf("group"), record, SacctRecord.GROUP);
    row.copy(table.indexOf("start_s"), record, SacctRecord.START);
    row.copy(table.indexOf("cores"), record, SacctRecord.CPUS);
    row.copy(table.indexOf("gpus"), record, SacctRecord.GPUS);
    row.copy(table.indexOf("host_count"), record, SacctRecord.NODES);
    row.copy(table.indexOf("requested_memory_bytes"), record, SacctRecord.REQUESTED_MEMORY);
    row.copy(table.indexOf("requested_time_s"), last().row(), SacctRecord.TIME_LIMIT);
    row.setDouble(table.indexOf("duration_s"), seconds(phases));
    row.setDouble(table.indexOf("core_time_s"), coreSeconds(phases));
    place(record, dumps, row, table.indexOf("hosts"), table.indexOf("host_cores"));
    return row;
  }

  /** No column gives the cores on each node, so they are divided evenly. */
  private static void place(Row record, DumpSet dumps, Row row, int hostsColumn, int coresColumn) {
    if (record.isNull(SacctRecord.NODE_LIST)) {
      return;
    }
    List<String> nodes;
    try {
      nodes = NodeList.expand(record.getString(SacctRecord.NODE_LIST));
    } catch (BadLineException e) {
      throw new IllegalStateException("the parser lets no such list through", e);
    }
    String prefix = dumps.prefixOf(record);
    long cpus = record.getLong(SacctRecord.CPUS);
    StringJoiner cores = new StringJoiner("+");
    for (int i = 0; i < nodes.size(); i++) {
      cores.add(Long.toString(cpus / nodes.size() + (i < cpus % nodes.size() ? 1 : 0)));
    }
    row.setText(hostsColumn, prefix + String.join("+" + prefix, nodes));
    row.setText(coresColumn, cores.toString());
  }

  /** Its row of {@link JobRuns}, once it has ended. */
  Row run(String id, int number, boolean requeued, DumpSet dumps) {
    List<Phase> phases = phases(Double.NaN);
    Row row = rowOf(JobRuns.TABLE, id, phases, dumps);
    row.setLong(JobRuns.RUN, number);
    row.setDouble(JobRuns.END, last().end());
    row.setDoubleOrNull(JobRuns.CPU_TIME, cpuSeconds());
    row.setDoubleOrNull(JobRuns.CPU_PERCENT, cpuPercent(phases));
    row.setBoolean(JobRuns.FIRST_HOST_ONLY, hasFirstHostCpuOnly());
    row.setDoubleOrNull(
        JobRuns.TABLE.indexOf("memory_bytes"), hasFirstHostCpuOnly() ? Double.NaN : memoryBytes());
    row.copy(JobRuns.TABLE.indexOf("exit_status"), last().row(), SacctRecord.EXIT_STATUS);
    row.setText(JobRuns.OUTCOME, JobStates.outcome(last().state(), requeued));
    row.setText(JobRuns.CAUSE, JobStates.cause(last().state()));
    return row;
  }

  /** Its row of the running jobs. */
  Row running(String id, double until, DumpSet dumps) {
    Row row = rowOf(JobRuns.RUNNING, id, phases(until), dumps);
    row.setBoolean(JobRuns.RUNNING.indexOf("suspended"), isSuspended());
    return row;
  }

  /** Its rows of {@link Allocations}, if the dump names its nodes. */
  List<Row> allocations(String id, double until, boolean goesOn, DumpSet dumps) {
    List<Phase> phases = phases(until);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < phases.size(); i++) {
      Phase phase = phases.get(i);
      Row record = phase.record().row();
      if (record.isNull(SacctRecord.NODE_LIST) || record.isNull(SacctRecord.CPUS)) {
        continue;
      }
      Row row = new Row(Allocations.TABLE);
      row.setText(Allocations.JOB, dumps.prefixOf(record) + id);
      row.setText(Allocations.QUEUE, dumps.queueOf(first().row()));
      row.setDouble(Allocations.START, phase.start());
      row.setDouble(Allocations.END, phase.start() + phase.seconds());
      row.setBoolean(Allocations.RUNNING, goesOn && i == phases.size() - 1);
      row.copy(Allocations.CORES, record, SacctRecord.CPUS);
      place(record, dumps, row, Allocations.HOSTS, Allocations.HOST_CORES);
      row.setDoubleOrNull(Allocations.CPU_PERCENT, cpuPercent(phases));
      if (hasFirstHostCpuOnly()) {
        double cores =
            Math.ceil(
                (double) record.getLong(SacctRecord.CPUS) / record.getLong(SacctRecord.NODES));
        row.setDoubleOrNull(
            Allocations.FIRST_HOST_CPU_PERCENT, 100 * cpuSeconds() / (cores * seconds(phases)));
      }
      rows.add(row);
    }
    return rows;
  }
}
