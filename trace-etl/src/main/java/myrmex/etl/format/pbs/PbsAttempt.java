package myrmex.etl.format.pbs;

import java.util.ArrayList;
import java.util.List;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.BadLineException;

/** One start of a job, and the cores that it held from then on. */
final class PbsAttempt {
  /**
   * Cores on hosts.
   *
   * @param execHost as logged, with the number of each slot
   */
  record Placement(String hosts, String hostCores, long cores, String execHost) {
    long firstHostCores() {
      return Long.parseLong(hostCores.split("\\+", 2)[0]);
    }
  }

  /** A stretch of time on one placement. */
  record Phase(double start, double end, Placement placement) {
    double seconds() {
      return end - start;
    }

    double coreSeconds() {
      return seconds() * placement.cores();
    }
  }

  private final PbsRecord record;
  private final PbsText pairs;
  private final List<Phase> earlier = new ArrayList<>();
  private final Placement first;
  private Placement placement;
  private double since;
  private boolean suspended;
  private boolean cancelled;
  private double requestedSeconds;
  private double deletedAt = Double.POSITIVE_INFINITY;

  /** From an S, E or R record that {@linkplain PbsRecord#isPlaced is placed}. */
  PbsAttempt(PbsRecord record) {
    this.record = record;
    pairs = record.pairs();
    first =
        new Placement(
            record.string("hosts"),
            record.string("host_cores"),
            (long) record.number("cores"),
            pairs.text("exec_host"));
    placement = first;
    since = record.start();
    requestedSeconds = record.number("requested_time_s");
  }

  /**
   * Follows those of a job's {@link PbsRecord#CHANGES}, in order of time, that fall in this one.
   */
  PbsAttempt follow(List<PbsRecord> changes, double until) {
    for (PbsRecord change : changes) {
      if (change.time() >= record.start() && change.time() <= until) {
        follow(change);
      }
    }
    return this;
  }

  /** Follows the next of the {@link PbsRecord#CHANGES}. */
  void follow(PbsRecord change) {
    switch (change.type()) {
      case "z", "r" -> {
        endPhase(change.time());
        suspended = change.type().equals("z");
      }
      case "c", "s" -> keepOnly(change.pairs(), change.time());
      case "a" -> {
        double altered = change.pairs().seconds("resource_list.walltime");
        requestedSeconds = Double.isNaN(altered) ? requestedSeconds : altered;
      }
      default -> {
        deletedAt = Math.min(deletedAt, change.time());
        cancelled |= change.type().equals("D");
      }
    }
  }

  private void keepOnly(PbsText text, double time) {
    try {
      PbsHosts kept = PbsHosts.of(text);
      if (kept.count() > 0) {
        endPhase(time);
        placement =
            new Placement(
                kept.names(), kept.coresOfEach(), kept.totalCores(), text.text("exec_host"));
      }
    } catch (BadLineException e) {
      // The parser rejects such a line, but tables of an earlier release may hold it.
    }
  }

  private void endPhase(double time) {
    if (!suspended && time > since) {
      earlier.add(new Phase(since, time, placement));
    }
    since = Math.max(since, time);
  }

  /** Those of some length, in order, if the attempt ends at this time. */
  List<Phase> phasesUntil(double end) {
    List<Phase> phases = new ArrayList<>();
    for (Phase phase : earlier) {
      if (phase.start() < end) {
        phases.add(new Phase(phase.start(), Math.min(end, phase.end()), phase.placement()));
      }
    }
    if (!suspended && end > since) {
      phases.add(new Phase(since, end, placement));
    }
    return phases;
  }

  PbsRecord record() {
    return record;
  }

  PbsText pairs() {
    return pairs;
  }

  Placement firstPlacement() {
    return first;
  }

  boolean isSuspended() {
    return suspended;
  }

  /** Whether someone deleted it. */
  boolean wasCancelled() {
    return cancelled;
  }

  /** The wall time, as last altered; NaN if there is none. */
  double requestedSeconds() {
    return requestedSeconds;
  }

  /** Infinite unless it was deleted or aborted. */
  double deletedAt() {
    return deletedAt;
  }

  /** A row of {@link JobRuns} or of its running jobs, with what does not depend on how it ends. */
  Row rowOf(Table table, List<Phase> phases) {
    Row row = record.rowOf(table, pairs);
    row.setLongOrNull(table.indexOf("gpus"), pairs.gpus());
    row.setDoubleOrNull(
        table.indexOf("requested_memory_bytes"), pairs.requestedBytes(first.cores()));
    row.setDouble(table.indexOf("duration_s"), phases.stream().mapToDouble(Phase::seconds).sum());
    row.setDouble(
        table.indexOf("core_time_s"), phases.stream().mapToDouble(Phase::coreSeconds).sum());
    return row;
  }

  /** A row of {@link Allocations}, without a utilisation. */
  Row allocationOf(Phase phase) {
    Row row = new Row(Allocations.TABLE);
    row.copy(Allocations.JOB, record.row(), PbsRecord.ID);
    row.copy(Allocations.QUEUE, record.row(), PbsRecord.QUEUE);
    row.setDouble(Allocations.START, phase.start());
    row.setDouble(Allocations.END, phase.end());
    row.setBoolean(Allocations.RUNNING, false);
    row.setLong(Allocations.CORES, phase.placement().cores());
    row.setText(Allocations.HOSTS, phase.placement().hosts());
    row.setText(Allocations.HOST_CORES, phase.placement().hostCores());
    return row;
  }
}
