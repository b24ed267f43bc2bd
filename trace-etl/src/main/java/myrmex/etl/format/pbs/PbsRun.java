package myrmex.etl.format.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import myrmex.etl.format.pbs.PbsAttempt.Phase;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;

/** An attempt that an E or R record ended: how it ended, and how well it used its cores. */
final class PbsRun {
  /** A job that a signal ended has this status plus the signal's number. */
  private static final int SIGNALLED = 256;

  // Kills for a limit. PBS's are for cores, memory, CPU time and wall time; Torque has no cores.
  private static final int PBS_FIRST_LIMIT = -24;
  private static final int PBS_VIRTUAL_MEMORY = -26;
  private static final int PBS_MEMORY = -27;
  private static final int PBS_WALLTIME = -29;
  private static final int TORQUE_MEMORY = -10;
  private static final int TORQUE_WALLTIME = -11;
  private static final int TORQUE_CPU_TIME = -12;

  /** In both, the node's daemon found the job when it started again. */
  private static final Set<Double> NODE_RESTARTED = Set.of(-4.0, -5.0, -6.0);

  /** PBS lost contact with one of the job's other nodes, or with its first. */
  private static final Set<Double> PBS_NODE_LOST = Set.of(-14.0, -20.0);

  /** The used wall time leaves out a prologue and an epilogue. If it lacks more, it restarted. */
  private static final double LONGEST_PROLOGUE_SECONDS = 300;

  /** One host's CPU time can pass its cores times the wall time by about this factor. */
  private static final double ONE_HOST_TOLERANCE = 1.05;

  private final PbsAttempt attempt;
  private final PbsRecord ending;
  private final double end;
  private final List<Phase> phases;
  private final double cpuPercent;
  private final double firstHostCpuPercent;

  /** The changes are all those of the job, in order of time. */
  PbsRun(PbsRecord ending, List<PbsRecord> changes) {
    this.ending = ending;
    end = endOf(ending);
    attempt = new PbsAttempt(ending).follow(changes, end);
    phases = attempt.phasesUntil(end);
    double cpuSeconds = ending.number("cpu_time_s");
    double ofAllHosts = 100 * cpuSeconds / phases.stream().mapToDouble(Phase::coreSeconds).sum();
    double ofFirstHost = 100 * cpuSeconds / (seconds() * attempt.firstPlacement().firstHostCores());
    // Torque sees only the processes that it started, and many MPI libraries start their own.
    boolean firstHostOnly =
        attempt.pairs().isTorque()
            && ending.number("host_count") > 1
            && ofFirstHost <= 100 * ONE_HOST_TOLERANCE;
    cpuPercent = firstHostOnly ? Double.NaN : ofAllHosts;
    firstHostCpuPercent = firstHostOnly ? ofFirstHost : Double.NaN;
  }

  /** NaN for a rerun record that does not tell. */
  static double endOf(PbsRecord ending) {
    double end = ending.number("end_s");
    return Double.isNaN(end) ? ending.start() + ending.number("walltime_s") : end;
  }

  private double seconds() {
    return phases.stream().mapToDouble(Phase::seconds).sum();
  }

  PbsAttempt attempt() {
    return attempt;
  }

  /** Whether the CPU time may be that of the first of several hosts alone. */
  boolean hasFirstHostCpuOnly() {
    return !Double.isNaN(firstHostCpuPercent);
  }

  /** Its row of {@link JobRuns}. */
  Row row(int number) {
    Row run = attempt.rowOf(JobRuns.TABLE, phases);
    run.setLong(JobRuns.RUN, number);
    run.setDoubleOrNull(JobRuns.END, end);
    if (Double.isNaN(end)) {
      run.setNull(JobRuns.DURATION);
      run.setNull(JobRuns.CORE_TIME);
    }
    double walltime = ending.number("walltime_s");
    boolean believed = walltime > 0 && Math.abs(seconds() - walltime) <= LONGEST_PROLOGUE_SECONDS;
    run.setDoubleOrNull(JobRuns.CPU_PERCENT, cpuPercent * (believed ? seconds() / walltime : 1));
    run.setBoolean(JobRuns.FIRST_HOST_ONLY, hasFirstHostCpuOnly());
    run.setText(JobRuns.OUTCOME, outcome());
    run.setText(JobRuns.CAUSE, cause());
    return run;
  }

  /** Its rows of {@link Allocations}, over which the CPU time is spread evenly. */
  List<Row> allocations() {
    List<Row> rows = new ArrayList<>();
    for (Phase phase : phases) {
      Row row = attempt.allocationOf(phase);
      row.setDoubleOrNull(Allocations.CPU_PERCENT, cpuPercent);
      row.setDoubleOrNull(Allocations.FIRST_HOST_CPU_PERCENT, firstHostCpuPercent);
      rows.add(row);
    }
    return rows;
  }

  private String outcome() {
    double status = ending.number("exit_status");
    if (ending.type().equals("R")) {
      return "rerun";
    }
    if (Double.isNaN(status)) {
      return "unknown";
    }
    boolean torque = attempt.pairs().isTorque();
    if (status == PBS_WALLTIME || (torque ? status == TORQUE_WALLTIME : wasSignalledAtLimit())) {
      return "timeout";
    }
    boolean overLimit =
        (status <= PBS_FIRST_LIMIT && status > PBS_WALLTIME)
            || (torque && (status == TORQUE_MEMORY || status == TORQUE_CPU_TIME));
    return status == 0 ? "finish" : overLimit || status >= SIGNALLED ? "kill" : "fail";
  }

  /** Empty if the log does not tell. */
  private String cause() {
    double status = ending.number("exit_status");
    boolean torque = attempt.pairs().isTorque();
    if (status == PBS_MEMORY
        || status == PBS_VIRTUAL_MEMORY
        || (torque && status == TORQUE_MEMORY)) {
      return "memory";
    }
    if (NODE_RESTARTED.contains(status) || (!torque && PBS_NODE_LOST.contains(status))) {
      return "node";
    }
    return attempt.wasCancelled() && Set.of("kill", "fail").contains(outcome()) ? "cancelled" : "";
  }

  /** Older releases of PBS have no status of their own for the wall time. */
  private boolean wasSignalledAtLimit() {
    return ending.number("exit_status") >= SIGNALLED
        && ending.number("walltime_s") >= ending.number("requested_time_s")
        && attempt.deletedAt() > end;
  }
}
