package myrmex.etl.format.pbs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import myrmex.etl.table.Row;
import org.jspecify.annotations.Nullable;

/** Sorts the records of one job, which come in order of time, into its attempts. */
final class PbsJob {
  /** An attempt whose R record has no text, as Torque writes it. */
  record BareRerun(PbsRecord start, double end) {}

  /** Of the records of one attempt, the first E to end counts. */
  private static final Comparator<PbsRecord> BY_ATTEMPT =
      Comparator.comparingDouble(PbsRecord::start)
          .thenComparingDouble(record -> Math.max(0, runCountOf(record)))
          .thenComparing(record -> !record.type().equals("E"))
          .thenComparingDouble(record -> record.number("end_s"));

  private final List<PbsRecord> endings = new ArrayList<>();
  private final List<PbsRecord> changes = new ArrayList<>();
  private final List<BareRerun> bareReruns = new ArrayList<>();
  private final PbsWait wait = new PbsWait();
  private @Nullable PbsRecord open;
  private double lastEndedStart;
  private int rerunsWithoutUsage;
  private boolean left;

  void add(PbsRecord record) {
    String type = record.type();
    wait.follow(record);
    left |= type.equals("E") || type.equals("D") || type.equals("A");
    if (PbsRecord.CHANGES.contains(type)) {
      changes.add(record);
    } else if (type.equals("S")) {
      // A start that another follows failed: Torque logs one for each try to launch a job.
      open = record.start() > lastEndedStart ? record : open;
    } else if (type.equals("E") || type.equals("R")) {
      end(record);
    }
  }

  private void end(PbsRecord record) {
    boolean rerun = record.type().equals("R");
    if (record.isPlaced()) {
      endings.add(record);
    } else if (rerun) {
      rerunsWithoutUsage++;
      if (open != null && open.isPlaced()) {
        bareReruns.add(new BareRerun(open, record.time()));
      }
    }
    lastEndedStart = Math.max(lastEndedStart, record.start());
    // Where files overlap, an R may come again after the start that followed it in that second.
    if (open != null && !(rerun && record.isPlaced() && record.start() < open.start())) {
      open = null;
    }
  }

  /** One for each attempt that an E or R record describes, in order. */
  List<PbsRun> runs() {
    List<PbsRun> runs = new ArrayList<>();
    double start = 0;
    PbsRecord previous = null;
    Set<Long> runCounts = new HashSet<>();
    for (PbsRecord ending : endings.stream().sorted(BY_ATTEMPT).toList()) {
      boolean later = ending.start() > start;
      if (later) {
        start = ending.start();
        runCounts.clear();
      }
      // Only their run counts tell two attempts apart that started in one second.
      boolean counted = !runCounts.isEmpty();
      boolean newCount = runCountOf(ending) >= 0 && runCounts.add(runCountOf(ending));
      if (later || (counted && newCount)) {
        ending.setRequeued(requeuedBy(start, previous));
        previous = ending;
        runs.add(new PbsRun(ending, changes));
      }
    }
    return runs;
  }

  /** When the attempt before one with this start ended; 0 if there was none. */
  private double requeuedBy(double start, @Nullable PbsRecord previousEnding) {
    double latest = previousEnding == null ? 0 : Math.min(start, previousEnding.time());
    for (BareRerun rerun : bareReruns) {
      boolean earlier = rerun.start().start() < start && rerun.end() <= start;
      latest = earlier ? Math.max(latest, rerun.end()) : latest;
    }
    return latest;
  }

  /** Negative if it has none. */
  private static long runCountOf(PbsRecord record) {
    double count = record.number("run_count");
    return Double.isNaN(count) ? -1 : (long) count;
  }

  /** The E and R records that describe an attempt, with their repeats. */
  int endings() {
    return endings.size();
  }

  /** Without those that a later E record describes too. */
  List<BareRerun> bareReruns() {
    return bareReruns.stream()
        .filter(rerun -> endings.stream().noneMatch(end -> end.start() == rerun.start().start()))
        .toList();
  }

  int rerunsWithoutUsage() {
    return rerunsWithoutUsage;
  }

  /** Its {@link PbsRecord#CHANGES}. */
  List<PbsRecord> changes() {
    return changes;
  }

  /** The last S record, if no E or R followed it. */
  Optional<PbsRecord> openStart() {
    if (open != null) {
      open.setRequeued(requeuedBy(open.start(), endings.stream().max(BY_ATTEMPT).orElse(null)));
    }
    return Optional.ofNullable(open);
  }

  /** Its row of the unstarted jobs, if its last stay in a queue led to no start. */
  Optional<Row> unstarted() {
    return open == null ? wait.row() : Optional.empty();
  }

  /** Whether it ended or was deleted. */
  boolean hasLeft() {
    return left;
  }
}
