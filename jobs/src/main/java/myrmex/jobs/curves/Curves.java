package myrmex.jobs.curves;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The series of an ingested folder.
 *
 * @param kind only those of this kind; empty for all but those of a cluster and its queues
 */
public record Curves(Path ingested, String kind, TimeRange range) {
  private static final List<String> CPU_METRICS = List.of("cpu_pct", "cpu");

  /** What exports call the CPU's load, such as Bitbrains's {@code CPU usage [%]}. */
  private static final Pattern CPU_TITLE =
      Pattern.compile("cpu(_?(usage|used|busy|util|utili[sz]ation))?(_pct|_percent)?");

  private static final String CORES = "cores";
  private static final String LOAD_ADVICE =
      "For the running_cores and waiting_cores of a job log, give --kind cluster or --kind queue.";
  private static final long MICROS = 1_000_000;

  /** These, or the load of a job log's cluster if no kind is chosen and it has no other series. */
  public Curves orCluster(Workspace workspace) throws IOException {
    if (!kind.isEmpty()
        || !ingested
            .getFileSystem(workspace.conf())
            .exists(new Path(ingested, CurveTable.SERIES))) {
      return this;
    }
    List<CurveTable> tables = CurveTable.allIn(new Dataset(workspace.conf(), ingested)).toList();
    return tables.size() == 1 && tables.get(0).ofLoad()
        ? new Curves(ingested, SeriesKind.CLUSTER.toString(), range)
        : this;
  }

  /** Finds the table, and checks that it is whole. */
  public CurveTable open(Workspace workspace) throws IOException {
    String name = workspace.nameOf(ingested);
    FileSystem fs = ingested.getFileSystem(workspace.conf());
    Paths.requireExists(ingested, name, "--input", workspace.conf());
    if (!fs.getFileStatus(ingested).isDirectory()) {
      throw new BadInputException(
          name + " is a file; --input needs the folder that ingest wrote from it.");
    }
    StoredTables.requireWhole(workspace, ingested, CurveTable.SERIES, name);
    Dataset tables = new Dataset(workspace.conf(), ingested, range);
    Optional<CurveTable> load = CurveTable.loadIn(tables);
    if (!kind.isEmpty() && SeriesKind.named(kind).isLoad()) {
      return load.orElseThrow(
          () ->
              new NoCurvesException(
                  "the tables hold no series of kind " + kind,
                  "Only a job log has them. If an earlier release read one, run ingest again with --append."));
    }
    return CurveTable.in(tables, CurveTable.SERIES)
        .orElseThrow(
            () ->
                load.isPresent()
                    ? new NoCurvesException("the tables hold no series of nodes", LOAD_ADVICE)
                    : new NoCurvesException(
                        "the tables hold no series",
                        "--input needs the folder that ingest wrote for usage, a job log or a series CSV; in the output of run, that is ingest/."));
  }

  /**
   * The metric that the user typed, or else the load. For a job log's nodes that is their busy
   * cores, since a job's CPU time is unknown for as long as it runs.
   */
  public static String metric(CurveTable table, @Nullable String typed) throws IOException {
    return typed == null && table.tables().has(JobRuns.NAME) && table.metrics().contains(CORES)
        ? CORES
        : typedOrCpu(table, typed);
  }

  /**
   * The metric that the user typed, or else the CPU one or the running cores, or else the only one.
   */
  public static String typedOrCpu(CurveTable table, @Nullable String typed) {
    if (typed != null) {
      String metric = typed.strip().toLowerCase(Locale.ROOT);
      if (!table.metrics().contains(metric)) {
        throw new BadInputException(
            "there is no metric %s; the series have %s.%s"
                .formatted(BadInputException.quote(typed), listed(table), adviceOr(metric, "")));
      }
      return metric;
    }
    if (table.ofLoad()) {
      return SeriesKind.RUNNING_CORES;
    }
    return cpuMetric(table)
        .or(() -> only(table.metrics()))
        .orElseThrow(
            () ->
                new NoCurvesException(
                    "the series have neither cpu_pct nor cpu, only " + listed(table),
                    "Choose one with --metric."));
  }

  /** The metric that is the CPU's load by its name, if there is one. */
  public static Optional<String> cpuMetric(CurveTable table) {
    return CPU_METRICS.stream()
        .filter(table.metrics()::contains)
        .findFirst()
        .or(() -> only(table.metrics().stream().filter(CPU_TITLE.asMatchPredicate()).toList()));
  }

  private static Optional<String> only(List<String> metrics) {
    return metrics.stream().findFirst().filter(first -> metrics.size() == 1);
  }

  /** The table with the metrics that a stored model reads. */
  public static CurveTable withMetrics(CurveTable table, List<String> metrics, String model) {
    for (String metric : metrics) {
      if (!table.metrics().contains(metric)) {
        throw new BadInputException(
            "%s needs the metric %s, and the series have %s.%s"
                .formatted(
                    model,
                    BadInputException.quote(metric),
                    listed(table),
                    adviceOr(
                        metric,
                        " Rename one with ingest --column, or train again with a --metric and --with that these series have.")));
      }
    }
    return table.select(metrics);
  }

  private static String adviceOr(String missingMetric, String usual) {
    return SeriesKind.LOAD_METRICS.contains(missingMetric) ? " " + LOAD_ADVICE : usual;
  }

  private static String listed(CurveTable table) {
    return String.join(", ", table.metrics());
  }

  /** For when no curve has so many points before the part that is kept back. */
  public NoCurvesException tooShort(int points, String metric, Holdout holdout) {
    boolean whole = holdout.share() == 0;
    return tooShort(
        points,
        metric,
        whole ? "" : " before its test part",
        "Choose another --metric, "
            + (whole ? "" : "lower --holdout, ")
            + "or ingest more of the log.");
  }

  /** For when every curve has fewer points than this, in a part that {@code where} describes. */
  public NoCurvesException tooShort(int points, String metric, String where, String advice) {
    return new NoCurvesException(
        "no curve%s has %d points of %s%s"
            .formatted(kind.isEmpty() ? "" : " of kind " + kind, points, metric, where),
        (range.equals(TimeRange.ALL) ? "" : "Widen --since and --until. Otherwise: ")
            + (kind.isEmpty() || SeriesKind.named(kind).isLoad()
                ? ""
                : "Leave out --kind. Otherwise: ")
            + advice);
  }

  /** The first second of the range, if it has one. */
  public @Nullable Long since() {
    return range.sinceMicros() == Long.MIN_VALUE
        ? null
        : -Math.floorDiv(-range.sinceMicros(), MICROS);
  }

  /** The last second of the range, if it has one. */
  public @Nullable Long until() {
    return range.untilMicros() == Long.MAX_VALUE
        ? null
        : Math.floorDiv(range.untilMicros(), MICROS);
  }

  /** The {@code inputs} of a stage's result: this folder, and then the others. */
  public List<String> inputs(Workspace workspace, Path... others) {
    return Stream.concat(Stream.of(ingested), Stream.of(others)).map(workspace::nameOf).toList();
  }

  public boolean isSynthetic(Workspace workspace) throws IOException {
    return Summaries.saySynthetic(ingested, workspace.conf());
  }
}
