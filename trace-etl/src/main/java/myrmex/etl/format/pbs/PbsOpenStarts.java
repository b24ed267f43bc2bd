package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.TimeRange;
import myrmex.etl.derive.Digest;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.derive.NodeSeries;
import myrmex.etl.derive.Periods;
import myrmex.etl.format.pbs.PbsAttempt.Phase;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import org.apache.parquet.io.api.Binary;

/**
 * Decides of each start that no record ends whether its job still runs at the end of the log. If
 * not, the start is stale, and held its cores until the first sign that the job was gone.
 */
final class PbsOpenStarts {
  /** When each attempt started and on which slots, and how long it ran if that is known. */
  static final Table CLAIMS =
      new Table(
          "_claims",
          List.of(
              Column.required("start_s", Column.Kind.DOUBLE),
              Column.required("duration_s", Column.Kind.DOUBLE),
              Column.optional("exec_host", Column.Kind.TEXT)));

  /** A server takes a while to end a job that has passed its wall time. */
  private static final double GRACE_SECONDS = 600;

  /** A job without a wall time may run for this long, or as long as any other did. */
  private static final double UNLIMITED_SECONDS = 7 * 86_400;

  /**
   * What the claims before a cut amount to, so that an append need not read them again.
   *
   * @param displacedAt for each open start before the cut, by its digest
   */
  record Claims(double longestRunS, Map<Long, Double> displacedAt) {
    static final Claims NONE = new Claims(UNLIMITED_SECONDS, Map.of());
  }

  private static final class OpenStart {
    final PbsAttempt attempt;

    /** When another job first started on one of its slots. */
    double displacedAt = Double.POSITIVE_INFINITY;

    OpenStart(PbsAttempt attempt) {
      this.attempt = attempt;
    }

    /** Of all that its displacement depends on. */
    long digest() {
      Digest digest = new Digest();
      for (Phase phase : attempt.phasesUntil(Double.POSITIVE_INFINITY)) {
        digest =
            digest
                .add((long) phase.start())
                .add((long) phase.end())
                .add(Binary.fromString(phase.placement().execHost()));
      }
      return digest.value();
    }
  }

  private record Hold(OpenStart holder, Phase phase, PbsSlots slots) {}

  private final Dataset handedOver;
  private final LogCoverage coverage;
  private final Map<String, List<Hold>> holdsOfHost = new HashMap<>();
  private final List<OpenStart> starts = new ArrayList<>();
  private double longestRun = UNLIMITED_SECONDS;

  /** Reads what {@link PbsRuns} left in its output folder. */
  PbsOpenStarts(Dataset handedOver, LogCoverage coverage) throws IOException {
    this.handedOver = handedOver;
    this.coverage = coverage;
    handedOver.scan(
        PbsRecord.TABLE,
        row -> {
          PbsRecord record = new PbsRecord(row);
          if (record.type().equals("S")) {
            starts.add(new OpenStart(new PbsAttempt(record)));
          } else {
            starts.get(starts.size() - 1).attempt.follow(record);
          }
        });
    for (OpenStart start : starts) {
      for (Phase phase : start.attempt.phasesUntil(Double.POSITIVE_INFINITY)) {
        for (PbsSlots slots : PbsSlots.in(phase.placement().execHost())) {
          holdsOfHost
              .computeIfAbsent(slots.host(), host -> new ArrayList<>())
              .add(new Hold(start, phase, slots));
        }
      }
    }
  }

  static Row claimOf(PbsAttempt attempt, double seconds) {
    Row claim = new Row(CLAIMS);
    claim.setDouble(0, attempt.record().start());
    claim.setDouble(1, seconds);
    claim.setText(2, attempt.firstPlacement().execHost());
    return claim;
  }

  /** Takes the claims of the kept periods. It reads them only for a start that they do not know. */
  void resume(Claims before, List<TableFile> files) throws IOException {
    longestRun = before.longestRunS();
    double earliestUnknown = Double.POSITIVE_INFINITY;
    for (OpenStart start : starts) {
      Double known = before.displacedAt().get(start.digest());
      if (known == null) {
        earliestUnknown = Math.min(earliestUnknown, start.attempt.record().start());
      } else {
        start.displacedAt = known;
      }
    }
    TimeRange later = new TimeRange((long) (earliestUnknown * SeriesGrid.SECOND), Long.MAX_VALUE);
    addClaims(files.stream().filter(file -> file.overlaps(later)).toList());
  }

  /** What the claims so far amount to. */
  Claims claimsBefore(long cut) {
    Map<Long, Double> displacedAt = new TreeMap<>();
    for (OpenStart start : starts) {
      if (start.attempt.record().micros() < cut) {
        displacedAt.put(start.digest(), start.displacedAt);
      }
    }
    return new Claims(longestRun, displacedAt);
  }

  /** Takes more files of {@link #CLAIMS}. */
  void addClaims(List<TableFile> files) throws IOException {
    handedOver.scan(
        files,
        starts.isEmpty() ? CLAIMS.select("start_s", "duration_s") : CLAIMS,
        claim -> {
          double time = claim.getDouble(0);
          longestRun = Math.max(longestRun, claim.getDouble(1));
          for (PbsSlots claimed : PbsSlots.in(starts.isEmpty() ? "" : claim.getString(2))) {
            for (Hold hold : holdsOfHost.getOrDefault(claimed.host(), List.of())) {
              if (time > hold.phase().start()
                  && time < Math.min(hold.phase().end(), hold.holder().displacedAt)
                  && hold.slots().overlaps(claimed)) {
                hold.holder().displacedAt = time;
              }
            }
          }
        });
  }

  /**
   * Writes the running jobs, and the allocations of all the starts, as tables of this period.
   * Returns how many starts are stale.
   */
  long write(Dataset tables, long period) throws IOException {
    long stale = 0;
    try (TableWriter running = writer(tables, Periods.table(JobRuns.RUNNING, period));
        TableWriter allocations =
            writer(tables, Periods.table(NodeSeries.OPEN_ALLOCATIONS, period))) {
      for (OpenStart start : starts) {
        PbsAttempt attempt = start.attempt;
        double gone = Math.min(start.displacedAt, attempt.deletedAt());
        boolean runs = gone > coverage.end() && overdueAt(attempt, GRACE_SECONDS) >= coverage.end();
        List<Phase> phases = attempt.phasesUntil(runs ? coverage.end() : lastHeld(attempt, gone));
        for (Phase phase : phases) {
          Row allocation = attempt.allocationOf(phase);
          allocation.setBoolean(
              Allocations.RUNNING, runs && !attempt.isSuspended() && phase.end() == coverage.end());
          allocations.write(allocation);
        }
        if (runs) {
          Row job = attempt.rowOf(JobRuns.RUNNING, phases);
          job.setDoubleOrNull(
              JobRuns.RUNNING.indexOf("requested_time_s"), attempt.requestedSeconds());
          job.setBoolean(JobRuns.RUNNING.indexOf("suspended"), attempt.isSuspended());
          running.write(job);
        } else {
          stale++;
        }
      }
    }
    return stale;
  }

  private static TableWriter writer(Dataset tables, Table table) throws IOException {
    TableWriter writer = new TableWriter(tables.conf(), tables.fileOf(table.name(), 0), table);
    writer.addToFooter(table.footer());
    return writer;
  }

  /** Where the log is missing, the job's end may be too. */
  private double lastHeld(PbsAttempt attempt, double gone) {
    long silence = coverage.nextSilence((long) attempt.record().start());
    return Math.min(Math.min(gone, overdueAt(attempt, 0)), (double) silence);
  }

  /** When it has run for its wall time and so much more. A suspension stops that clock. */
  private double overdueAt(PbsAttempt attempt, double graceSeconds) {
    double left =
        (attempt.requestedSeconds() > 0 ? attempt.requestedSeconds() : longestRun) + graceSeconds;
    for (Phase phase : attempt.phasesUntil(Double.POSITIVE_INFINITY)) {
      if (left < phase.seconds()) {
        return phase.start() + left;
      }
      left -= phase.seconds();
    }
    return Double.POSITIVE_INFINITY;
  }
}
