package myrmex.jobs.ingest;

import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.ingest.FormatDetection;
import myrmex.etl.ingest.IngestSettings;
import myrmex.etl.ingest.Ingestion;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.engine.EngineRunner;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.report.ingest.IngestResult;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a trace into Parquet tables. */
public final class IngestStage implements Stage {
  private final Optional<TraceFormat> format;
  private final ReadOptions options;
  private final Function<TraceFormat, IngestSettings> settingsFor;
  private final Path input;

  /** An ingest with the default settings. */
  public IngestStage(TraceFormat format, Path input) {
    this(Optional.of(format), ReadOptions.NONE, IngestSettings::of, input);
  }

  /** Without a format, it is that of the earlier tables, or else the one that the files show. */
  IngestStage(
      Optional<TraceFormat> format,
      ReadOptions options,
      Function<TraceFormat, IngestSettings> settingsFor,
      Path input) {
    this.format = format;
    this.options = options;
    this.settingsFor = settingsFor;
    this.input = input;
  }

  @Override
  public IngestResult run(Workspace workspace) throws IOException, InterruptedException {
    Configuration conf = workspace.conf();
    Optional<Path> folder = workspace.earlier();
    IngestResult earlier = folder.isPresent() ? resultIn(folder.get(), workspace) : null;
    IngestSettings given = settingsFor.apply(chooseFormat(earlier, workspace));
    IngestSettings settings =
        earlier == null
            ? given
            : continuing(
                given, earlier.settings(), workspace.nameOf(folder.orElseThrow()), workspace);
    Ingestion ingestion = new Ingestion(conf, settings, input, folder, workspace::nameOf);
    workspace.progress("ingest: reading " + workspace.nameOf(input));
    Ingestion.Report report =
        ingestion.run(
            new EngineRunner(workspace.engine()),
            workspace.folder(),
            workspace.scratch(),
            line -> workspace.progress("ingest: " + line));
    workspace.keep(report.kept());

    Set<String> inputs = new LinkedHashSet<>(earlier == null ? List.of() : earlier.inputs());
    inputs.add(workspace.nameOf(input));
    return new IngestResult(
        List.copyOf(inputs),
        shown(settings),
        (earlier != null && earlier.synthetic()) || isGenerated(report.added(), conf),
        report.tables(),
        report.lines(),
        report.rejected(),
        report.skipped(),
        report.counts(),
        report.files(),
        report.added().size(),
        report.skippedFiles().stream()
            .map(file -> new IngestResult.SkippedFile(file.file(), file.reason()))
            .toList(),
        report.stepSeconds().isPresent() ? report.stepSeconds().getAsLong() : null,
        report.metrics());
  }

  private TraceFormat chooseFormat(@Nullable IngestResult earlier, Workspace workspace)
      throws IOException {
    if (format.isPresent()) {
      return format.get();
    }
    TraceFormat chosen =
        earlier == null
            ? FormatDetection.of(workspace.conf(), options, input, workspace::nameOf)
            : FormatOption.parse(earlier.settings().format()).orElseThrow();
    workspace.progress(
        "ingest: the format is %s, going by the %s"
            .formatted(chosen, earlier == null ? "files" : "earlier tables"));
    return chosen;
  }

  private static IngestResult.Settings shown(IngestSettings settings) {
    ReadOptions series = settings.series();
    boolean csv = settings.format().reader().takesOptions();
    return new IngestResult.Settings(
        settings.format().toString(),
        settings.limit().share(),
        settings.limit().lines(),
        settings.rawOnly(),
        settings.stepSeconds().isPresent() ? settings.stepSeconds().getAsLong() : null,
        csv ? series.names() : null,
        csv ? List.copyOf(series.ignored()) : null,
        csv ? series.times().toString() : null,
        csv ? series.comma().toString() : null,
        series.zone().map(ZoneId::getId).orElse(null),
        series.duplicates().map(Object::toString).orElse(null),
        csv ? series.shape().toString() : null);
  }

  /** Checks the folder that an append adds to. */
  private static IngestResult resultIn(Path earlier, Workspace workspace) throws IOException {
    String name = workspace.nameOf(earlier);
    IngestResult result =
        Summaries.in(earlier, workspace.conf())
            .filter(summary -> summary.command().equals(IngestResult.COMMAND))
            .orElseThrow(
                () ->
                    new BadInputException(
                        name
                            + " was not written by ingest. Give --append the command and the --out that made the tables."))
            .as(IngestResult.class);
    for (String table : result.tables().keySet()) {
      StoredTables.requireWhole(workspace, earlier, table, name);
    }
    return result;
  }

  /** The given settings, with those of the earlier ingest that hold for the whole folder. */
  private static IngestSettings continuing(
      IngestSettings given, IngestResult.Settings earlier, String name, Workspace workspace) {
    Optional<ZoneId> zone = Optional.ofNullable(earlier.timeZone()).map(ZoneId::of);
    ZoneId before = zone.orElse(ZoneOffset.UTC);
    if (!given.series().zone().orElse(before).getRules().equals(before.getRules())) {
      throw new BadInputException(
          "%s was ingested in the zone %s, so its times would not go with those of another. Ingest all files again with --time-zone and --overwrite, or give the new times offsets."
              .formatted(name, zone.map(ZoneId::getId).orElse("UTC")));
    }
    if (given.rawOnly() && !earlier.rawOnly()) {
      workspace.progress(
          "ingest: the folder has derived tables, so they are brought up to date despite --raw-only");
    }
    return new IngestSettings(
        given.format(),
        given.limit(),
        given.stepSeconds().isPresent() || earlier.stepS() == null
            ? given.stepSeconds()
            : OptionalLong.of(earlier.stepS()),
        given.rawOnly() && earlier.rawOnly(),
        given
            .series()
            .orEarlier(
                zone,
                Optional.ofNullable(earlier.duplicates())
                    .map(rule -> ReadOptions.Duplicates.valueOf(rule.toUpperCase(Locale.ROOT)))));
  }

  /** A generated trace has the generator's summary beside its files, or beside their folders. */
  private static boolean isGenerated(List<Path> files, Configuration conf) throws IOException {
    List<Path> folders =
        files.stream()
            .map(Path::getParent)
            .flatMap(parent -> Stream.of(parent, parent.getParent()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    for (Path folder : folders) {
      if (Summaries.saySynthetic(folder, conf)) {
        return true;
      }
    }
    return false;
  }
}
