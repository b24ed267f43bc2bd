package myrmex.etl.format.pbs;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.FileCoverage;
import myrmex.etl.derive.JobLog;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.derive.NodeSeries;
import myrmex.etl.derive.Periods;
import myrmex.etl.derive.RawChanges;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.mapreduce.Job;

/**
 * Builds the job runs and the node series from the records of a PBS log. A job belongs to the
 * period of its last record, or to the last period until it has left. At each cut, the records of
 * the jobs that belong to a later period are the state.
 */
final class PbsDerivation {
  /**
   * What an append needs besides the state tables.
   *
   * @param cuts for each cut, what the periods before it amount to
   */
  private record State(PbsTimeline timeline, FileCoverage files, Map<Long, BeforeCut> cuts) {}

  /**
   * The periods before a cut.
   *
   * @param latestEndS of their allocations
   */
  private record BeforeCut(PbsOpenStarts.Claims claims, double latestEndS) {
    static final BeforeCut NOTHING = new BeforeCut(PbsOpenStarts.Claims.NONE, 0);
  }

  private final Derivation derivation;
  private final Dataset tables;
  private final Checkpoints checkpoints;
  private final Map<Long, BeforeCut> cuts = new TreeMap<>();

  private PbsDerivation(Derivation derivation) {
    this.derivation = derivation;
    this.tables = derivation.tables();
    this.checkpoints = derivation.checkpoints();
  }

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    new PbsDerivation(derivation).derive();
  }

  private void derive() throws IOException, InterruptedException {
    RawChanges raw = RawChanges.of(derivation, PbsParser.TABLE.name());
    List<RowInput.Part> records = RowInput.partsOf(raw.now(), PbsRecord.COLUMN_NAMES);
    State earlier =
        checkpoints
            .earlierState(State.class)
            .orElse(new State(PbsTimeline.EMPTY, FileCoverage.NONE, Map.of()));
    int unchanged = Math.min(raw.unchangedPrefix(), earlier.timeline().files().size());
    PbsTimeline.Update update = earlier.timeline().update(tables, records, unchanged);
    PbsTimeline timeline = update.timeline();
    long from = beforeReopenedJobs(checkpoints.holding(update.firstChange()), raw.added());

    List<TableFile> dropped = checkpoints.filesFrom(from, Allocations.NAME);
    Periods periods = checkpoints.resumeFrom(from, timeline.periods(records));
    cuts.putAll(earlier.cuts());
    cuts.keySet().retainAll(checkpoints.cuts().headSet(from, true));
    LogCoverage coverage = timeline.coverage();
    deriveRuns(timeline.partsFrom(from, records), timeline.clock(), periods, coverage);
    derivation
        .counts()
        .put(
            Count.UNFINISHED_LINES.key(),
            raw.now().stream().filter(LineCounts::endsUnfinished).count());

    FileCoverage files = timeline.missingDays(raw.now(), derivation.jobGrid());
    NodeSeries.Coverage covered = new NodeSeries.Coverage(coverage, files);
    long seriesFrom =
        NodeSeries.lastUnchangedCut(
            derivation,
            from,
            dropped,
            new NodeSeries.Coverage(earlier.timeline().coverage(), earlier.files()),
            covered);
    NodeSeries.derive(derivation, seriesFrom, allocationsEndingAfter(seriesFrom), covered);
    derivation.describe(
        new JobLog(
            Optional.of(coverage), files, /* complete= */ false, /* waitsFromSubmit= */ true));
    checkpoints.saveState(new State(timeline, files, cuts));
  }

  /** A new record may be about a job that seemed to be over, whose period must then be redone. */
  private long beforeReopenedJobs(long from, List<TableFile> added) throws IOException {
    if (from == Periods.BEGINNING) {
      return from;
    }
    LongSet jobs = new LongOpenHashSet();
    tables.scan(
        added,
        PbsParser.TABLE.select("type", "job_id"),
        record -> {
          if (PbsRecord.isOfAJob(record.getString(0))) {
            jobs.add(PbsRuns.hashOf(record.getString(1)));
          }
        });
    for (TableFile file : checkpoints.files(PbsRuns.CLOSED.name())) {
      boolean[] reopened = {false};
      if (Periods.of(file) < from) {
        tables.scan(
            List.of(file), PbsRuns.CLOSED, job -> reopened[0] |= jobs.contains(job.getLong(0)));
      }
      if (reopened[0]) {
        return checkpoints.holding(Periods.of(file));
      }
    }
    return from;
  }

  private void deriveRuns(
      List<RowInput.Part> records, PbsClock clock, Periods periods, LogCoverage coverage)
      throws IOException, InterruptedException {
    List<RowInput.Part> input = new ArrayList<>(records);
    List<TableFile> carried = checkpoints.filesEndedBy(periods.start(), PbsRuns.CARRIED.name());
    input.addAll(RowInput.partsOf(carried, PbsRecord.COLUMN_NAMES));
    Job job = derivation.job(JobRuns.NAME, input, PbsRuns.ByJob.class, PbsRuns.class);
    TaskSetting.put(job, clock);
    TaskSetting.put(job, periods);
    Dataset built = derivation.runAside(job);
    String claims = PbsOpenStarts.CLAIMS.name();
    List<TableFile> keptClaims = checkpoints.files(claims);
    derivation.keep(
        built,
        JobRuns.NAME,
        JobRuns.UNSTARTED.name(),
        Allocations.NAME,
        claims,
        PbsRuns.CLOSED.name(),
        PbsRuns.CARRIED.name());

    BeforeCut before = cuts.getOrDefault(periods.start(), BeforeCut.NOTHING);
    PbsOpenStarts starts = new PbsOpenStarts(built, coverage);
    starts.resume(before.claims(), keptClaims);
    DoubleSummaryStatistics ends = new DoubleSummaryStatistics();
    ends.accept(before.latestEndS());
    for (int cut = 0; cut < periods.cuts().length; cut++) {
      starts.addClaims(newFiles(claims, periods.endedBy(cut)));
      tables.scan(
          newFiles(Allocations.NAME, periods.endedBy(cut)),
          Allocations.TABLE.select("end_s"),
          allocation -> ends.accept(allocation.getDouble(0)));
      cuts.put(
          periods.cuts()[cut],
          new BeforeCut(starts.claimsBefore(periods.cuts()[cut]), ends.getMax()));
    }
    starts.addClaims(newFiles(claims, periods.last()));
    Dataset open = derivation.scratch("open");
    derivation.counts().put(Count.STALE_STARTS.key(), starts.write(open, periods.last()));
    derivation.keep(open, JobRuns.RUNNING.name(), Allocations.NAME);
  }

  private List<TableFile> newFiles(String table, long period) {
    return checkpoints.files(table).stream().filter(file -> Periods.of(file) == period).toList();
  }

  private List<TableFile> allocationsEndingAfter(long cut) {
    return checkpoints.files(Allocations.NAME).stream()
        .filter(
            file -> {
              Long next = checkpoints.cuts().higher(Periods.of(file));
              BeforeCut upToNext = next == null ? null : cuts.get(next);
              return upToNext == null || upToNext.latestEndS() * SeriesGrid.SECOND > cut;
            })
        .toList();
  }
}
