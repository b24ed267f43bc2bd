package myrmex.etl.format.slurm.sacct;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Optional;
import myrmex.etl.derive.FileCoverage.Window;

/** Infers from the jobs of one call of {@code sacct} which time it was asked for. */
final class DumpWindow {
  private static final long DAY = 86_400;

  private final LongArrayList submits = new LongArrayList();
  private long firstEnd = Long.MAX_VALUE;
  private long last;

  /** A running job's elapsed time shows when the dump was made. */
  private boolean showsItsTime;

  void add(SacctRecord job) {
    if (!job.isOpen()) {
      firstEnd = Math.min(firstEnd, (long) job.end());
    } else if (job.hasStarted() && job.number(SacctRecord.ELAPSED) > 0) {
      showsItsTime = true;
    }
    if (!Double.isNaN(job.submit())) {
      submits.add((long) job.submit());
    }
    last = Math.max(last, (long) job.lastSeen());
  }

  /** Empty if no job has a time. It is never of length 0. */
  Optional<Window> window() {
    long from = Math.min(firstEnd, showsItsTime ? last - DAY : last);
    return last == 0 ? Optional.empty() : Optional.of(new Window(from, end() + 1));
  }

  /**
   * A dump of a past time shows how its jobs went on after that time, but none of those that came
   * then. It ends where a steady flow of submissions breaks off.
   */
  private long end() {
    submits.unstableSort(null);
    long latest = firstEnd;
    long longestPause = 0;
    for (int i = 0; i < submits.size(); i++) {
      if (submits.getLong(i) > latest) {
        longestPause = Math.max(longestPause, submits.getLong(i) - latest);
        latest = submits.getLong(i);
      }
    }
    boolean steady = latest - firstEnd >= Math.max(DAY / 2, 3 * longestPause);
    return steady && last - latest > Math.max(2 * longestPause, showsItsTime ? DAY : 0)
        ? latest
        : last;
  }
}
