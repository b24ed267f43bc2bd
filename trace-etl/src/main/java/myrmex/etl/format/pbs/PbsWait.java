package myrmex.etl.format.pbs;

import java.util.Optional;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.jspecify.annotations.Nullable;

/** A job's last stay in a queue, from its records in order of time. */
final class PbsWait {
  private static final Table TABLE = JobRuns.UNSTARTED;

  /** The latest record that says the most. Torque's Q has only the queue, and its R nothing. */
  private @Nullable PbsRecord described;

  private double firstQueued = Double.NaN;
  private double requeued;
  private double left = Double.NaN;
  private boolean shown;
  private boolean ran;

  void follow(PbsRecord record) {
    String type = record.type();
    if (PbsRecord.STAGES.contains(type)
        && (described == null
            || hasSubmit(record)
            || (type.equals("Q") && !hasSubmit(described)))) {
      described = record;
    }
    shown |= type.equals("Q") || type.equals("R") || type.equals("E");
    ran |= type.equals("E") && record.isPlaced();
    if (type.equals("Q") && !(firstQueued > 0)) {
      firstQueued = record.time();
    } else if (type.equals("R")) {
      requeued = record.time();
    } else if (Double.isNaN(left) && (type.equals("D") || type.equals("A") || type.equals("E"))) {
      left = record.time();
    }
  }

  private static boolean hasSubmit(PbsRecord record) {
    return !Double.isNaN(record.number("submit_s"));
  }

  /**
   * Its row of {@link JobRuns#UNSTARTED}, unless the job ran to its end or was never seen queued.
   */
  Optional<Row> row() {
    if (described == null || !shown || ran) {
      return Optional.empty();
    }
    described.setRequeued(requeued);
    Row job = described.rowOf(TABLE, described.pairs());
    if (!hasSubmit(described) && firstQueued > 0) {
      job.setDouble(TABLE.indexOf("submit_s"), firstQueued);
    }
    job.setDoubleOrNull(TABLE.indexOf("left_s"), left);
    job.setLong(TABLE.indexOf("jobs"), 1);
    // A record has the time 0 if the log has nothing to tell its offset from UTC.
    return left == 0 ? Optional.empty() : Optional.of(job);
  }
}
