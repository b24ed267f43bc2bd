package myrmex.jobs.ingest;

import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.format.series.SeriesOptions;
import myrmex.etl.ingest.IngestSettings;
import myrmex.etl.ingest.Ingestion;
import myrmex.etl.ingest.TraceFormat;
import myrmex.etl.mapreduce.JobRunner;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Reads a trace into Parquet tables. */
public final class IngestStage implements Stage {
  private record EngineRunner(Engine engine) implements JobRunner {
    @Override
    public Job newJob(String name) throws IOException {
      return engine.newJob(name);
    }

    @Override
    public void suggest(Job job, String key, Object value) {
      Engine.setUnlessGiven(job.getConfiguration(), key, value);
    }

    @Override
    public void run(Job job) throws IOException, InterruptedException {
      engine.run(job);
    }
  }

  private final IngestSettings given;
  private final Path input;

  /** An ingest with the default settings. */
  public IngestStage(TraceFormat format, Path input) {
    this(IngestSettings.of(format), input);
  }

  IngestStage(IngestSettings settings, Path input) {
    this.given = settings;
    this.input = input;
  }

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Configuration conf = workspace.conf();
    Optional<Path> earlier = workspace.earlier();
    IngestSettings settings = earlier.isPresent() ? continuing(earlier.get(), workspace) : given;
    Ingestion ingestion = Ingestion.of(conf, settings, input, workspace::nameOf);
    workspace.progress("ingest: reading " + workspace.nameOf(input));
    Ingestion.Report report =
        ingestion.run(
            new EngineRunner(workspace.engine()), earlier, workspace.folder(), workspace.scratch());

    Set<String> inputs = new LinkedHashSet<>();
    boolean synthetic = isGenerated(report.added(), conf);
    if (earlier.isPresent()) {
      inputs.addAll(Summary.storedTexts(earlier.get(), "/inputs", conf));
      synthetic |= Summary.saysSynthetic(earlier.get(), conf);
    }
    inputs.add(workspace.nameOf(input));
    return new IngestReport(settings, report, List.copyOf(inputs), synthetic, earlier.isPresent())
        .summary();
  }

  /** Checks the folder that an append adds to, and keeps the settings that hold for all of it. */
  private IngestSettings continuing(Path earlier, Workspace workspace) throws IOException {
    Configuration conf = workspace.conf();
    if (!Summary.storedTexts(earlier, "/command", conf).equals(List.of("ingest"))) {
      throw new BadInputException(
          workspace.nameOf(earlier)
              + " was not written by ingest. Give --append the command and the --out that made the tables.");
    }
    for (String table : Summary.storedKeys(earlier, "/tables", conf)) {
      StoredTables.requireWhole(workspace, earlier, table, workspace.nameOf(earlier));
    }
    Optional<ZoneId> zone = setting(earlier, "time_zone", conf).map(ZoneId::of);
    ZoneId before = zone.orElse(ZoneOffset.UTC);
    if (!given.series().zone().orElse(before).getRules().equals(before.getRules())) {
      throw new BadInputException(
          "%s was ingested in the zone %s, so its times would not go with those of another. Ingest all files again with --time-zone and --overwrite, or give the new times offsets."
              .formatted(workspace.nameOf(earlier), zone.map(ZoneId::getId).orElse("UTC")));
    }
    boolean derived = !Summary.stored(earlier, conf).at("/settings/raw_only").asBoolean();
    if (given.rawOnly() && derived) {
      workspace.progress(
          "ingest: the folder has derived tables, so they are brought up to date despite --raw-only");
    }
    return new IngestSettings(
        given.format(),
        given.limit(),
        given.stepSeconds().isPresent()
            ? given.stepSeconds()
            : Summary.storedCount(earlier, "/settings/step_s", conf),
        given.rawOnly() && !derived,
        given
            .series()
            .orEarlier(
                zone,
                setting(earlier, "duplicates", conf)
                    .map(rule -> SeriesOptions.Duplicates.valueOf(rule.toUpperCase(Locale.ROOT)))));
  }

  private static Optional<String> setting(Path earlier, String key, Configuration conf)
      throws IOException {
    return Summary.storedTexts(earlier, "/settings/" + key, conf).stream().findFirst();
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
      if (Summary.saysSynthetic(folder, conf)) {
        return true;
      }
    }
    return false;
  }
}
