package myrmex.etl.format.slurm.sacct;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import myrmex.etl.derive.FileCoverage.Window;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.table.Json;
import myrmex.etl.table.TableFile;

/**
 * What the derivation must know of a whole input file. The raw file has it in its footer.
 *
 * @param windows one for each dump that was joined into the file
 * @param firstAsOf the earliest time as of which a record holds, in epoch seconds
 * @param listsOpenJobs whether it has a job that waits or runs
 * @param clusters those that it names, but at most two
 */
public record Dump(
    LogCoverage coverage,
    List<Window> windows,
    long firstAsOf,
    boolean listsOpenJobs,
    boolean namesNodes,
    boolean showsEligible,
    Set<String> clusters) {
  private static final String KEY = "myrmex.dump";

  public static Dump of(TableFile file) throws IOException {
    return Json.parse(Objects.requireNonNull(file.footer().get(KEY)), Dump.class);
  }

  /** The last time that it shows, which is about when it was made. */
  public long end() {
    return coverage.end();
  }

  /** Gathers it from the records. */
  static final class Builder {
    private final LogCoverage.Builder coverage = new LogCoverage.Builder();
    private final Set<String> clusters = new TreeSet<>();
    private final List<Window> windows = new ArrayList<>();
    private DumpWindow window = new DumpWindow();
    private long firstEnd = Long.MAX_VALUE;
    private boolean listsOpenJobs;
    private boolean namesNodes;
    private boolean showsEligible;

    void add(SacctRecord record) {
      firstEnd = record.isOpen() ? firstEnd : Math.min(firstEnd, (long) record.end());
      cover(record.lastSeen());
      if (record.isStep()) {
        return;
      }
      window.add(record);
      cover(record.submit());
      // A job that starts in the dump's last second runs in that second.
      cover(record.start() + (record.isOpen() ? 1 : 0));
      listsOpenJobs |= record.isOpen();
      showsEligible |= !record.row().isNull(SacctRecord.ELIGIBLE);
      namesNodes |= !record.row().isNull(SacctRecord.NODE_LIST);
      if (clusters.size() < 2 && !record.row().isNull(SacctRecord.CLUSTER)) {
        clusters.add(record.row().getString(SacctRecord.CLUSTER));
      }
    }

    /** The next records are of another call of {@code sacct}. */
    void endWindow() {
      window.window().ifPresent(windows::add);
      window = new DumpWindow();
    }

    private void cover(double time) {
      if (!Double.isNaN(time)) {
        coverage.add((long) time);
      }
    }

    Map<String, String> footer() {
      endWindow();
      LogCoverage all = coverage.build();
      Dump dump =
          new Dump(
              all,
              windows,
              Math.min(firstEnd, all.end()),
              listsOpenJobs,
              namesNodes,
              showsEligible,
              clusters);
      return Map.of(KEY, Json.text(dump));
    }
  }
}
