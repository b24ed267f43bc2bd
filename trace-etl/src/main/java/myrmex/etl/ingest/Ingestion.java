package myrmex.etl.ingest;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Derivation;
import myrmex.etl.mapreduce.JobRunner;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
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
   * @param files how many input files the tables hold
   * @param added those that this ingest read
   */
  public record Report(
      Map<String, Long> tables,
      long lines,
      long rejected,
      long skipped,
      Map<String, Long> counts,
      OptionalLong stepSeconds,
      int files,
      List<Path> added,
      List<SkippedFile> skippedFiles) {}

  private final Configuration conf;
  private final IngestSettings settings;
  private final String inputName;
  private final Sources sources;
  private final List<SkippedFile> skipped;
  private final List<Path> added = new ArrayList<>();

  private Ingestion(
      Configuration conf, IngestSettings settings, String inputName, Sources sources) {
    this.conf = conf;
    this.settings = settings;
    this.inputName = inputName;
    this.sources = sources;
    this.skipped = new ArrayList<>(sources.skipped());
  }

  /**
   * Finds the trace's files, and looks at the first lines of each.
   *
   * @param input a folder, a file or a glob
   * @param names how to name a path in messages and in the rejections
   * @throws BadInputException if there is nothing to read
   */
  public static Ingestion of(
      Configuration conf, IngestSettings settings, Path input, Function<Path, String> names)
      throws IOException {
    List<InputFile> files = new InputListing(input.getFileSystem(conf), names).filesOf(input);
    String inputName = names.apply(input);
    return new Ingestion(
        conf, settings, inputName, Sources.among(files, inputName, settings, conf));
  }

  /**
   * Writes the tables and {@code rejected/} under {@code out}. Call it once.
   *
   * @param earlier an ingested folder to add to, which is left as it is
   * @param scratch a folder on the same file system, which the caller deletes afterwards
   * @throws BadInputException if a file is damaged, or too many lines are bad
   */
  public Report run(JobRunner runner, Optional<Path> earlier, Path out, Path scratch)
      throws IOException, InterruptedException {
    EarlierFiles old = new EarlierFiles(conf, settings.format(), earlier);
    List<RawFile> fresh = parse(runner, old, new Path(scratch, "raw"));
    audit(fresh, earlier.isEmpty());

    Dataset tables = new Dataset(conf, out);
    out.getFileSystem(conf).mkdirs(new Path(out, RejectedLines.FOLDER));
    List<RawFile> all =
        Stream.concat(old.kept().stream(), fresh.stream())
            .sorted(Comparator.comparing(RawFile::source, Sources.SHARD_ORDER))
            .toList();
    Set<RawFile> movable = Set.copyOf(fresh);
    Map<String, Integer> numbers = new HashMap<>();
    for (RawFile file : all) {
      file.transfer(
          tables, numbers.merge(file.table(), 1, Integer::sum) - 1, movable.contains(file));
    }

    Derivation derivation = new Derivation(tables, runner, scratch, settings.stepSeconds());
    if (!settings.rawOnly()) {
      settings.format().reader(settings.series()).derive(derivation);
    }
    LineCounts total = total(all);
    return new Report(
        tables.rowCounts(),
        total.lines(),
        total.rejected(),
        total.skipped(),
        derivation.counts(),
        SeriesGrid.stepSecondsIn(tables),
        all.size(),
        List.copyOf(added),
        List.copyOf(skipped));
  }

  /** Parses the files that are new. */
  private List<RawFile> parse(JobRunner runner, EarlierFiles old, Path parsed)
      throws IOException, InterruptedException {
    Map<String, Source> unread = new LinkedHashMap<>();
    for (Source source : sources.read()) {
      if (old.haveUnchanged(source.file())) {
        skipped.add(new SkippedFile(source.file().name(), "already ingested"));
      } else {
        unread.put(source.file().name(), source.with(old.historyOf(source)));
      }
    }
    List<RawFile> fresh = new ArrayList<>();
    if (unread.isEmpty()) {
      return fresh;
    }
    Job job = runner.newJob("parse " + settings.format());
    RawTableMapper.configure(job, settings.format(), List.copyOf(unread.values()), parsed);
    runner.run(job);

    for (RawFile file : RawFile.allIn(new Dataset(conf, parsed))) {
      InputFile input = Objects.requireNonNull(unread.remove(file.source())).file();
      Optional<RawFile> twin = old.twinOf(file);
      if (twin.isPresent()) {
        skipped.add(new SkippedFile(input.name(), "already ingested as " + twin.get().source()));
      } else {
        old.dropIfGrown(file, input);
        fresh.add(file);
        added.add(input.path());
      }
    }
    if (!unread.isEmpty()) {
      throw new IOException("the job wrote nothing for " + unread.keySet());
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
      throw new BadInputException(
          "%s holds no rows: %s is empty, or has only a header."
              .formatted(inputName, files.get(0).source()));
    }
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
