package myrmex.etl.format.slurm;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
import myrmex.etl.format.slurm.sacct.Dump;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.mapreduce.Job;

/**
 * Builds the common tables from the records of all dumps. A record holds as of its end, or else as
 * of the end of its dump. A job id belongs to the period of its last record, or to the last period
 * while its job is open. At each cut, the records of the ids of later periods are the state.
 */
final class SlurmDerivation {
  /** What an append needs besides the state tables. */
  private record State(
      boolean severalClusters,
      boolean namesNodes,
      boolean waitsFromSubmit,
      NodeSeries.Coverage coverage) {}

  private final Derivation derivation;
  private final Checkpoints checkpoints;
  private final RawChanges raw;
  private final List<RowInput.Part> parts;
  private final List<Dump> dumps = new ArrayList<>();

  private SlurmDerivation(Derivation derivation) throws IOException {
    this.derivation = derivation;
    checkpoints = derivation.checkpoints();
    raw = RawChanges.of(derivation, SacctRecord.TABLE.name());
    parts = RowInput.partsOf(raw.now(), SacctRecord.CARRIED.columnNames());
    for (TableFile file : raw.now()) {
      dumps.add(Dump.of(file));
    }
  }

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    new SlurmDerivation(derivation).derive();
  }

  private void derive() throws IOException, InterruptedException {
    LogCoverage.Builder covered = new LogCoverage.Builder();
    dumps.forEach(dump -> covered.add(dump.coverage()));
    LogCoverage records = covered.build();
    List<FileCoverage.File> files = new ArrayList<>();
    for (int i = 0; i < dumps.size(); i++) {
      files.add(new FileCoverage.File(raw.now().get(i).source(), dumps.get(i).windows()));
    }
    State state =
        new State(
            dumps.stream().flatMap(dump -> dump.clusters().stream()).distinct().count() > 1,
            dumps.stream().anyMatch(Dump::namesNodes),
            // Where a dump has eligible times, a job without one is held.
            dumps.stream().anyMatch(dump -> dump.end() > 0 && !dump.showsEligible()),
            new NodeSeries.Coverage(
                records, FileCoverage.of(files, records, derivation.jobGrid())));
    State earlier = checkpoints.earlierState(State.class).orElse(state);
    if (earlier.severalClusters() != state.severalClusters()) {
      checkpoints.discard("the dumps now name several clusters");
    } else if (earlier.namesNodes() != state.namesNodes()
        || earlier.waitsFromSubmit() != state.waitsFromSubmit()) {
      checkpoints.discard("the new dumps have other columns");
    }
    derivation.describe(
        new JobLog(
            Optional.empty(),
            state.coverage().files(),
            /* complete= */ false,
            state.waitsFromSubmit()));
    DumpSet all = together(state);
    long from = beforeReopenedJobs(checkpoints.holding(firstChange()), all);
    List<TableFile> dropped = checkpoints.filesFrom(from, Allocations.NAME);
    Periods periods = checkpoints.resumeFrom(from, periods(all));

    List<RowInput.Part> input = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (dumps.get(i).end() * SeriesGrid.SECOND >= from) {
        input.add(parts.get(i));
      }
    }
    input.addAll(
        RowInput.partsOf(
            checkpoints.filesEndedBy(from, SacctRecord.CARRIED.name()),
            SacctRecord.CARRIED.columnNames()));
    Job job = derivation.job(JobRuns.NAME, input, SlurmRuns.ByJob.class, SlurmRuns.class);
    TaskSetting.put(job, all);
    TaskSetting.put(job, periods);
    derivation.keep(
        derivation.runAside(job),
        JobRuns.NAME,
        JobRuns.RUNNING.name(),
        JobRuns.UNSTARTED.name(),
        Allocations.NAME,
        SlurmRuns.CLOSED.name(),
        SacctRecord.CARRIED.name());

    if (!checkpoints.files(Allocations.NAME).isEmpty()) {
      long seriesFrom =
          NodeSeries.lastUnchangedCut(
              derivation, from, dropped, earlier.coverage(), state.coverage());
      NodeSeries.derive(
          derivation, seriesFrom, allocationsEndingAfter(seriesFrom), state.coverage());
    }
    checkpoints.saveState(state);
  }

  private DumpSet together(State state) {
    TreeMap<Long, Long> ends = new TreeMap<>();
    for (int i = 0; i < parts.size(); i++) {
      ends.put(parts.get(i).firstPlace(), dumps.get(i).end());
    }
    long lastListing =
        dumps.stream().filter(Dump::listsOpenJobs).mapToLong(Dump::end).max().orElse(0);
    return new DumpSet(
        state.coverage().records().end(), lastListing, state.severalClusters(), ends);
  }

  private Periods periods(DumpSet all) {
    long first = dumps.stream().mapToLong(Dump::firstAsOf).filter(time -> time > 0).min().orElse(0);
    return Periods.covering(
        first * SeriesGrid.SECOND,
        all.end() * SeriesGrid.SECOND,
        Periods.DAY,
        raw.now().stream().mapToLong(TableFile::rows).sum());
  }

  /** The earliest time of a record that has come or gone. */
  private long firstChange() throws IOException {
    long first = Long.MAX_VALUE;
    RawChanges undone =
        new RawChanges(raw.conf(), /* earlier= */ raw.now(), /* now= */ raw.earlier());
    for (RawChanges changes : List.of(raw, undone)) {
      for (TableFile file : changes.added()) {
        if (file.rows() > 0) {
          first = Math.min(first, Dump.of(file).firstAsOf() * SeriesGrid.SECOND);
        }
      }
    }
    return first;
  }

  /** A new record may have an id that seemed to be done with, whose period must then be redone. */
  private long beforeReopenedJobs(long from, DumpSet all) throws IOException {
    if (from == Periods.BEGINNING) {
      return from;
    }
    Dataset tables = derivation.tables();
    LongSet keys = new LongOpenHashSet();
    tables.scan(
        raw.added(),
        SacctRecord.CARRIED,
        record -> SlurmRuns.keysOf(record, all).forEach(key -> keys.add(SlurmRuns.hashOf(key))));
    long earliest = from;
    for (TableFile file : checkpoints.files(SlurmRuns.CLOSED.name())) {
      boolean[] reopened = {false};
      if (Periods.of(file) < earliest) {
        tables.scan(
            List.of(file), SlurmRuns.CLOSED, id -> reopened[0] |= keys.contains(id.getLong(0)));
      }
      earliest = reopened[0] ? checkpoints.holding(Periods.of(file)) : earliest;
    }
    return earliest;
  }

  /** No allocation ends after the period of its job. */
  private List<TableFile> allocationsEndingAfter(long cut) {
    return checkpoints.files(Allocations.NAME).stream()
        .filter(file -> checkpoints.holding(Periods.of(file)) >= cut)
        .toList();
  }
}
