package myrmex.etl.ingest;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.LoadSeries;
import myrmex.etl.mapreduce.JobRunner;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Reads one trace into a folder of Parquet tables, with MapReduce jobs. */
public final class Ingestion {
  /** A file under the input that was not read. */
  public record SkippedFile(String file, String reason) {}

  /**
   * What the folder holds after an ingest.
   *
   * @param tables the rows of each table, derived ones included
   * @param lines all lines read: the rows of the raw tables, plus rejected, plus skipped
   * @param skipped blank, comment and header lines
   * @param counts what the derived tables leave out or merge
   * @param stepSeconds of the series, if there are any
   * @param metrics of the series
   * @param files how many input files the tables hold
   * @param added those that this ingest read
   * @param kept the earlier files that are part of the new tables, and stay where they are
   */
  public record Report(
      Map<String, Long> tables,
      long lines,
      long rejected,
      long skipped,
      Map<String, Long> counts,
      OptionalLong stepSeconds,
      List<String> metrics,
      int files,
      List<Path> added,
      List<SkippedFile> skippedFiles,
      List<Path> kept) {}

  private final Configuration conf;
  private final IngestSettings settings;
  private final String inputName;
  private final EarlierFiles old;
  private final List<Source> unread = new ArrayList<>();
  private final List<SkippedFile> skipped = new ArrayList<>();
  private final List<Path> added = new ArrayList<>();

  /**
   * Finds the trace's files, and looks at the first lines of each that is new.
   *
   * @param input a folder, a file or a glob
   * @param earlier an ingested folder to add to, which is left as it is
   * @param names how to name a path in messages and in the rejections
   * @throws BadInputException if there is nothing to read
   */
  public Ingestion(
      Configuration conf,
      IngestSettings settings,
      Path input,
      Optional<Path> earlier,
      Function<Path, String> names)
      throws IOException {
    this.conf = conf;
    this.settings = settings;
    this.inputName = names.apply(input);
    this.old = new EarlierFiles(conf, settings.format(), earlier);
    List<InputFile> files = new InputListing(input.getFileSystem(conf), names).filesOf(input);
    Sources sources = sourcesAmong(worthOpening(files));
    sources.read().stream()
        .filter(source -> old.reasonToSkip(source.file()).isEmpty())
        .forEach(unread::add);
    Map<String, SkippedFile> byName = new LinkedHashMap<>();
    sources.skipped().forEach(file -> byName.put(file.file(), file));
    for (InputFile file : files) {
      old.reasonToSkip(file)
          .ifPresent(why -> byName.put(file.name(), new SkippedFile(file.name(), why)));
    }
    skipped.addAll(byName.values());
  }

  /** If the files are of another format than the given one, the refusal names it. */
  private Sources sourcesAmong(List<InputFile> files) throws IOException {
    Sources sources;
    try {
      sources = Sources.among(files, inputName, settings, conf);
    } catch (BadInputException e) {
      String problem = String.valueOf(e.getMessage()).lines().findFirst().orElseThrow();
      throw new FormatDetection(conf, settings.series(), files)
          .adviceInsteadOf(settings.format())
          .map(advice -> wrongFormat(problem, advice))
          .orElse(e);
    }
    for (Source source : sources.read()) {
      List<TraceFormat> claimants = FileVerdicts.claimants(source.file(), settings.series(), conf);
      if (!claimants.isEmpty() && !claimants.contains(settings.format())) {
        throw wrongFormat(
            "%s would be misread as %s.".formatted(source.file().name(), settings.format()),
            "It has the columns of --format " + claimants.get(0));
      }
    }
    return sources;
  }

  private BadInputException wrongFormat(String problem, String advice) {
    return new BadInputException(
        problem
            + "\n"
            + advice
            + (old.dataset().isEmpty() ? "." : ", which needs an --out of its own."));
  }

  /**
   * The new files, and the known ones that they may be copies of. One known file shows that the
   * input holds a trace, even if nothing in it is new.
   */
  private List<InputFile> worthOpening(List<InputFile> files) {
    Map<Boolean, List<InputFile>> known =
        files.stream()
            .collect(Collectors.partitioningBy(file -> old.reasonToSkip(file).isPresent()));
    List<InputFile> opened = new ArrayList<>(known.getOrDefault(false, List.of()));
    Set<String> shards =
        opened.stream()
            .map(InputFile::stem)
            .filter(settings.format().reader()::isShardName)
            .collect(Collectors.toSet());
    List<InputFile> others = known.getOrDefault(true, List.of());
    for (int i = 0; i < others.size(); i++) {
      if (i == others.size() - 1 || shards.contains(others.get(i).stem())) {
        opened.add(others.get(i));
      }
    }
    return opened;
  }

  /**
   * Writes the tables and {@code rejected/} under {@code out}, but for the earlier files that are
   * kept. Call it once.
   *
   * @param out a staging folder inside the earlier one, if there is one
   * @param scratch a folder on the same file system, which the caller deletes afterwards
   * @param progress is told how much of the earlier tables is derived again
   * @throws BadInputException if a file is damaged, or too many lines are bad
   */
  public Report run(JobRunner runner, Path out, Path scratch, Consumer<String> progress)
      throws IOException, InterruptedException {
    List<RawFile> fresh = parse(runner, new Path(scratch, "raw"));
    audit(fresh, old.dataset().isEmpty());

    Dataset tables = new Dataset(conf, out);
    out.getFileSystem(conf).mkdirs(new Path(out, RejectedLines.FOLDER));
    List<RawFile> all = Stream.concat(old.kept().stream(), fresh.stream()).toList();
    List<RawTable> raw = new ArrayList<>();
    for (String table : all.stream().map(RawFile::table).distinct().sorted().toList()) {
      raw.add(new RawTable(tables, table, old, fresh));
    }
    tables.writeManifest(raw.stream().flatMap(table -> table.files().stream()).toList());

    Checkpoints checkpoints =
        new Checkpoints(tables, old.dataset(), old.files(), options(), progress);
    if (total(fresh).rows() > 4 * total(old.kept()).rows()) {
      // That costs little more, and divides the series among as many tasks as their size needs.
      checkpoints.discard("most of the data is new");
    }
    Derivation derivation =
        new Derivation(tables, runner, scratch, settings.stepSeconds(), checkpoints);
    if (!settings.rawOnly()) {
      settings.format().reader(settings.series()).derive(derivation);
    }

    List<TableFile> files = new ArrayList<>(tables.allFiles());
    files.removeIf(file -> !file.source().isEmpty());
    List<Path> kept = new ArrayList<>();
    files.addAll(checkpoints.commit(scratch, kept::add));
    files.addAll(LoadSeries.derive(derivation, old.files(), files, kept));
    for (RawTable table : raw) {
      files.addAll(table.commit(!checkpoints.isResumed(), scratch, kept::add));
    }
    tables.writeManifest(files);
    old.saveRepeats(out);
    LineCounts total = total(all);
    return new Report(
        tables.rowCounts(),
        total.lines(),
        total.rejected(),
        total.skipped(),
        derivation.allCounts(),
        SeriesGrid.stepSecondsIn(tables),
        CurveTable.allIn(tables).flatMap(table -> table.metrics().stream()).toList(),
        all.size(),
        List.copyOf(added),
        List.copyOf(skipped),
        kept);
  }

  /** All that the derived tables depend on, besides the raw ones. */
  private String options() {
    return "step %s, duplicates %s, zone %s"
        .formatted(
            settings.stepSeconds().orElse(0),
            settings.series().duplicates().map(Object::toString).orElse("none"),
            settings.series().zone().isPresent());
  }

  /** Parses the files that are new. */
  private List<RawFile> parse(JobRunner runner, Path parsed)
      throws IOException, InterruptedException {
    Map<String, Source> pending = new LinkedHashMap<>();
    for (Source source : unread) {
      pending.put(source.file().name(), source.with(old.historyOf(source)));
    }
    List<RawFile> fresh = new ArrayList<>();
    if (pending.isEmpty()) {
      return fresh;
    }
    Job job = runner.newJob("parse " + settings.format());
    RawTableMapper.configure(job, settings.format(), List.copyOf(pending.values()), parsed);
    runner.run(job);
    for (RawFile file : RawFile.among(new Dataset(conf, parsed).allFiles(), parsed)) {
      InputFile input = Objects.requireNonNull(pending.remove(file.source())).file();
      Optional<RawFile> twin = old.twinOf(file);
      if (twin.isPresent()) {
        String reason = "already ingested as " + twin.get().source();
        skipped.add(new SkippedFile(input.name(), reason));
        old.rememberRepeat(input, reason);
      } else {
        old.dropIfGrown(file, input);
        fresh.add(file);
        added.add(input.path());
      }
    }
    if (!pending.isEmpty()) {
      throw new IOException("the job wrote nothing for " + pending.keySet());
    }
    return fresh;
  }

  private static LineCounts total(List<RawFile> files) throws IOException {
    LineCounts total = LineCounts.NONE;
    for (RawFile file : files) {
      total = total.plus(file.counts());
    }
    return total;
  }

  /** Checks that no line was lost, and that enough of them were good. */
  private void audit(List<RawFile> files, boolean needsRows) throws IOException {
    LineCounts total = total(files);
    if (total.rejected() > 0 && (total.rows() == 0 || !settings.limit().allows(total))) {
      List<Path> rejections = files.stream().map(RawFile::rejections).toList();
      throw new BadInputException(
          tooManyRejected(total) + "\n" + RejectedLines.describeFirst(conf, rejections));
    }
    for (RawFile file : files) {
      if (!settings.limit().allowsInOneFile(file.counts())) {
        throw new BadInputException(
            "most lines of %s are bad. Mend the file, leave it out, or give --max-rejected. The first:\n%s"
                .formatted(
                    file.source(), RejectedLines.describeFirst(conf, List.of(file.rejections()))));
      }
    }
    if (needsRows && total.rows() == 0) {
      throw new BadInputException("%s holds no rows: %s".formatted(inputName, whyNoRows(files)));
    }
  }

  private static String whyNoRows(List<RawFile> files) {
    for (RawFile file : files) {
      if (LineCounts.endsUnfinished(file.file())) {
        return "the only record of %s has no line end, so it may still be being written. If it is whole, end the line."
            .formatted(file.source());
      }
    }
    return files.get(0).source() + " is empty, or has only a header.";
  }

  private String tooManyRejected(LineCounts total) {
    if (total.rows() == 0) {
      return "%s holds no valid %s line. The first bad ones:"
          .formatted(inputName, settings.format());
    }
    return String.format(
        Locale.ROOT,
        "%,d of %,d lines are bad, more than --max-rejected %s allows. Mend them, or raise it. The first:",
        total.rejected(),
        total.rows() + total.rejected(),
        BigDecimal.valueOf(settings.limit().share()).stripTrailingZeros().toPlainString());
  }
}
