package myrmex.etl.derive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Json;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.Path;

/**
 * The curves of a cluster and its queues, from the common tables of any job log. They have periods
 * of time of their own, whatever those of the format are. An append keeps those in which the jobs'
 * files that it replaces and those that it writes show the same load.
 */
public final class LoadSeries {
  private static final String STATE_FILE = Checkpoints.FOLDER + "/load.json";

  /**
   * What the last ingest found.
   *
   * @param files by their table and name
   */
  private record State(Map<String, SpanSummary> files, LogCoverage coverage, long[] cuts) {}

  private final Derivation derivation;
  private final SeriesGrid grid;
  private final List<TableFile> earlierFiles;
  private final List<TableFile> jobs;
  private final Set<Path> kept;
  private final JobSpans spans;

  private LoadSeries(
      Derivation derivation, List<TableFile> earlierFiles, List<TableFile> jobs, Set<Path> kept) {
    this.derivation = derivation;
    this.grid = derivation.jobGrid();
    this.earlierFiles = earlierFiles;
    this.jobs = jobs;
    this.kept = kept;
    this.spans = new JobSpans(derivation.tables(), derivation.jobLog());
  }

  /**
   * Returns the files of the curves; none unless the tables are a job log's.
   *
   * @param earlier all files before an append
   * @param derived the derived files after it, in their places
   * @param kept the earlier ones among them. Those of the curves that are kept are added.
   */
  public static List<TableFile> derive(
      Derivation derivation, List<TableFile> earlier, List<TableFile> derived, List<Path> kept)
      throws IOException {
    if (derived.stream().noneMatch(file -> file.table().equals(JobRuns.NAME))) {
      return List.of();
    }
    List<TableFile> files =
        new LoadSeries(derivation, earlier, jobsAmong(derived), Set.copyOf(kept)).derive();
    files.stream().filter(earlier::contains).map(TableFile::path).forEach(kept::add);
    return files;
  }

  private static List<TableFile> jobsAmong(List<TableFile> files) {
    return files.stream().filter(file -> JobSpans.TABLES.contains(file.table())).toList();
  }

  private static String nameOf(TableFile file) {
    return file.table() + "/" + file.path().getName();
  }

  private List<TableFile> derive() throws IOException {
    Checkpoints checkpoints = derivation.checkpoints();
    Optional<State> earlier =
        checkpoints.isResumed() ? checkpoints.read(STATE_FILE, State.class) : Optional.empty();
    Map<String, SpanSummary> summaries = new TreeMap<>();
    for (TableFile file : jobs) {
      SpanSummary known =
          earlier.isPresent() && kept.contains(file.path())
              ? earlier.get().files().get(nameOf(file))
              : null;
      summaries.put(nameOf(file), known != null ? known : SpanSummary.of(spans, file));
    }
    SpanSummary all = SpanSummary.of(summaries.values());
    LogCoverage coverage = all.coverage(spans.log());
    boolean resumable = !checkpoints.cuts().isEmpty() && coverage.edges().length > 0;
    Periods periods =
        resumable
            ? Periods.covering(
                coverage.edges()[0] * SeriesGrid.SECOND,
                coverage.end() * SeriesGrid.SECOND,
                Periods.DAY,
                0)
            : Periods.WHOLE;
    State state = new State(summaries, coverage, periods.cuts());
    long from = earlier.isPresent() ? lastUnchangedCut(earlier.get(), state) : Periods.BEGINNING;

    List<TableFile> reaching = new ArrayList<>(jobs);
    reaching.removeIf(
        file ->
            Objects.requireNonNull(summaries.get(nameOf(file))).latestS() * SeriesGrid.SECOND
                < from);
    List<Path> written;
    try (LoadWriter writer = new LoadWriter(spans, all, coverage, grid, periods, from)) {
      written = writer.write(reaching);
      derivation.counts().merge(Count.SERIES.key(), (long) writer.curves(), Long::sum);
    }
    List<TableFile> files = new ArrayList<>(earlierFiles);
    files.removeIf(file -> !CurveTable.holdsLoad(file) || Periods.of(file) >= from);
    for (Path path : written) {
      files.add(TableFile.read(spans.tables().conf(), path));
    }
    if (resumable) {
      Json.write(spans.tables().conf(), new Path(spans.tables().root(), STATE_FILE), state);
    }
    return files;
  }

  /** The latest cut before which the periods and their rows stay as they are. */
  private long lastUnchangedCut(State before, State now) throws IOException {
    SpanSummary old = SpanSummary.of(before.files().values());
    SpanSummary all = SpanSummary.of(now.files().values());
    if (old.showsWaits() != all.showsWaits()
        || old.showsHolds() != all.showsHolds()
        || now.cuts().length == 0
        || before.coverage().edges()[0] != now.coverage().edges()[0]) {
      return Periods.BEGINNING;
    }
    int shared = Arrays.mismatch(before.cuts(), now.cuts());
    long agreed = before.coverage().agreesUntil(now.coverage()) * SeriesGrid.SECOND;
    long[] cuts =
        Arrays.stream(now.cuts())
            .limit(shared < 0 ? now.cuts().length : shared)
            .filter(cut -> grid.ceiling(cut) <= agreed)
            .toArray();
    int differing = Arrays.mismatch(digests(jobsAmong(earlierFiles), cuts), digests(jobs, cuts));
    return new Periods(Periods.BEGINNING, cuts).endedBy(differing < 0 ? cuts.length : differing);
  }

  /** For each cut, a hash of what the files that are not kept add before it, in any order. */
  private long[] digests(List<TableFile> files, long[] cuts) throws IOException {
    long[] ends = Arrays.stream(cuts).map(cut -> grid.ceiling(cut) / SeriesGrid.SECOND).toArray();
    long[] digests = new long[cuts.length];
    for (TableFile file : files.stream().filter(file -> !kept.contains(file.path())).toList()) {
      spans.scan(
          file,
          span -> {
            Digest digest =
                new Digest()
                    .add(span.activity().name().hashCode())
                    // A gap in the log ends a wait that is open, and no other.
                    .add(span.open() && span.activity() != JobSpans.Activity.RUNS ? 1 : 0)
                    .add(span.queue())
                    .add(Double.doubleToLongBits(span.from()))
                    .add(Double.doubleToLongBits(span.cores()));
            for (int cut = cuts.length - 1; cut >= 0 && span.from() < ends[cut]; cut--) {
              double end = Math.min(span.end(), (double) ends[cut]);
              digests[cut] += digest.add(Double.doubleToLongBits(end)).value();
            }
          });
    }
    return digests;
  }
}
