package myrmex.jobs.ingest;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.ingest.IngestSettings;
import myrmex.etl.ingest.RejectionLimit;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.TimeConverter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code ingest}, for every command that starts with it. */
public final class IngestOptions {
  private static final Duration LONGEST_STEP = Duration.ofDays(366);

  @Option(
      names = "--format",
      paramLabel = "F",
      completionCandidates = FormatOption.class,
      description =
          "The trace's format: ${COMPLETION-CANDIDATES}. Default: auto, which is told from the files, or with --append is that of the tables.")
  private String format = FormatOption.AUTO;

  @Option(
      names = "--input",
      required = true,
      paramLabel = "PATH",
      description = "A folder, a file or a quoted glob; plain or .gz.")
  private Path input;

  @Option(
      names = "--append",
      description =
          "Add the input to the result in DIR. A file that is there already changes nothing.")
  private boolean append;

  @Option(
      names = "--max-rejected",
      paramLabel = "SHARE",
      description =
          "Fail if more than this share of the lines is bad, from 0 to 1. Default: 0.05, or 10 lines if that is more.")
  private @Nullable Double maxRejected;

  @Option(
      names = "--step",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "The step of the series table, such as 60s or 1h. Default: the data's finest, or 300s.")
  private @Nullable Duration step;

  @Option(names = "--raw-only", description = "Write only the raw tables, without runs and series.")
  private boolean rawOnly;

  @Option(
      names = "--column",
      paramLabel = "NAME=HEADER",
      description =
          "For series: read the file's column HEADER as NAME, which is time, series, group, user, rack, a metric, or metric for a column that names each row's. For prometheus, HEADER is a label or a metric. Repeatable.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--ignore-column",
      paramLabel = "HEADER",
      description = "For series and prometheus: leave this column or label out. Repeatable.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--layout",
      paramLabel = "NAME",
      description =
          "For series, where no column names the series: wide if each column is a host, or file if each file is one thing. Default: auto.")
  private ReadOptions.Shape shape = ReadOptions.Shape.AUTO;

  @Option(
      names = "--time-format",
      paramLabel = "NAME",
      description =
          "For series, where times leave it open: ${COMPLETION-CANDIDATES}. Default: auto.")
  private TypedTime.Style times = TypedTime.Style.AUTO;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description =
          "For series and slurm: the zone of times without an offset, such as Europe/Berlin. Default: UTC.")
  private @Nullable String zone;

  @Option(
      names = "--comma",
      paramLabel = "MARKS",
      description = "For series, where numbers such as 1,204 leave it open: thousands or decimal.")
  private ReadOptions.Comma comma = ReadOptions.Comma.AUTO;

  @Option(
      names = "--duplicates",
      paramLabel = "RULE",
      description =
          "For series, where rows of one series and time disagree: ${COMPLETION-CANDIDATES}.")
  private ReadOptions.@Nullable Duplicates duplicates;

  public Path input() {
    return input;
  }

  public boolean appends() {
    return append;
  }

  /** The stage that these options describe. */
  public Stage stage() {
    Optional<TraceFormat> named = FormatOption.parse(format);
    RejectionLimit limit = limit();
    OptionalLong stepSeconds = stepSeconds();
    ReadOptions series = series();
    named.ifPresent(known -> checked(series, known));
    return new IngestStage(
        named,
        series,
        chosen -> new IngestSettings(chosen, limit, stepSeconds, rawOnly, checked(series, chosen)),
        input);
  }

  private RejectionLimit limit() {
    if (maxRejected == null) {
      return RejectionLimit.DEFAULT;
    }
    if (!(maxRejected >= 0 && maxRejected <= 1)) {
      throw new BadInputException(
          "--max-rejected is " + maxRejected + "; it must be a share from 0 to 1, such as 0.05.");
    }
    return new RejectionLimit(maxRejected, 0);
  }

  private OptionalLong stepSeconds() {
    if (step == null) {
      return OptionalLong.empty();
    }
    if (step.toSeconds() < 1 || step.toNanosPart() != 0 || step.compareTo(LONGEST_STEP) > 0) {
      throw new BadInputException("--step must be whole seconds, from 1s to 366d.");
    }
    return OptionalLong.of(step.toSeconds());
  }

  private ReadOptions series() {
    Map<String, String> names = new TreeMap<>();
    columns.forEach(
        (name, header) -> {
          if (!plain(name).matches("\\P{Cc}+") || names.put(plain(header), plain(name)) != null) {
            throw new BadInputException(
                "--column needs NAME=HEADER, with each HEADER once, such as --column time=Timestamp.");
          }
        });
    return new ReadOptions(
        names,
        new TreeSet<>(ignored.stream().map(IngestOptions::plain).toList()),
        times,
        zone(),
        comma,
        Optional.ofNullable(duplicates),
        shape);
  }

  private static ReadOptions checked(ReadOptions series, TraceFormat format) {
    if (!format.reader().takesZone() && series.zone().isPresent()) {
      throw new BadInputException("--time-zone goes with --format series or slurm.");
    }
    if (!format.reader().takesOptions()
        && !series.equals(ReadOptions.NONE.orEarlier(series.zone(), Optional.empty()))) {
      throw new BadInputException(
          "--column, --ignore-column, --time-format, --comma, --layout and --duplicates go with --format series.");
    }
    return series;
  }

  private Optional<ZoneId> zone() {
    if (zone == null || zone.equals(FormatOption.AUTO)) {
      return Optional.empty();
    }
    String name = zone.strip();
    try {
      return Optional.of(
          ZoneId.of(
              ZoneId.getAvailableZoneIds().stream()
                  .filter(name::equalsIgnoreCase)
                  .findFirst()
                  .orElse(name)));
    } catch (DateTimeException e) {
      throw new BadInputException(
          "--time-zone is %s; give a zone such as Europe/Berlin, or an offset such as +08:00."
              .formatted(BadInputException.quote(name)),
          e);
    }
  }

  private static String plain(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
