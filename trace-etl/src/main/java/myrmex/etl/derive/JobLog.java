package myrmex.etl.derive;

import java.util.Optional;

/**
 * What the curves of a job log's load must know of it, besides its common tables.
 *
 * @param records when its records were written; if empty, a job's is taken to be written at its end
 * @param complete whether it has every job from its first to its last
 * @param waitsFromSubmit whether a job without an eligible time is known to wait from its
 *     submission
 */
public record JobLog(
    Optional<LogCoverage> records, FileCoverage files, boolean complete, boolean waitsFromSubmit) {
  /** What holds unless a format says otherwise. */
  static final JobLog OF_ENDS = new JobLog(Optional.empty(), FileCoverage.NONE, false, true);
}
