package myrmex.etl;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Reads one trace into a folder of Parquet tables, with MapReduce jobs. */
public final class Ingestion {
  /** A file under the input that was not read. */
  public record SkippedFile(String file, String reason) {}

  /**
   * What an ingest did.
   *
   * @param tables the rows of each table, derived ones included
   * @param lines all lines read: the rows of the raw tables, plus rejected, plus skipped
   * @param skipped blank, comment and header lines
   * @param files the files that were read
   */
  public record Report(
      Map<String, Long> tables,
      long lines,
      long rejected,
      long skipped,
      List<Path> files,
      List<SkippedFile> skippedFiles) {}

  private final Configuration conf;
  private final TraceFormat format;
  private final String inputName;
  private final Sources sources;

  private Ingestion(Configuration conf, TraceFormat format, String inputName, Sources sources) {
    this.conf = conf;
    this.format = format;
    this.inputName = inputName;
    this.sources = sources;
  }

  /**
   * Finds the trace's files, and looks at the first lines of each.
   *
   * @param input a folder, a file or a glob
   * @param names how to name a path in messages and in the rejections
   * @throws BadInputException if there is nothing to read
   */
  public static Ingestion of(
      Configuration conf, TraceFormat format, Path input, Function<Path, String> names)
      throws IOException {
    List<InputFile> files = new InputListing(input.getFileSystem(conf), names).filesOf(input);
    String inputName = names.apply(input);
    return new Ingestion(conf, format, inputName, Sources.among(files, inputName, format, conf));
  }

  /**
   * Writes the tables and {@code rejected/} under {@code out}.
   *
   * @param scratch a folder on the same file system, which the caller deletes afterwards
   * @throws BadInputException if a file is damaged, or too many lines are bad
   */
  public Report run(JobRunner runner, RejectionLimit limit, Path out, Path scratch)
      throws IOException, InterruptedException {
    Path parsed = new Path(scratch, "raw");
    Job job = runner.newJob("parse " + format);
    RawTableMapper.configure(job, format, sources.read(), parsed);
    runner.run(job);
    LineCounts total = audit(parsed, limit);

    FileSystem fs = out.getFileSystem(conf);
    fs.mkdirs(out);
    TableFolder tables = new TableFolder(conf, out);
    tables.adopt(parsed);
    fs.mkdirs(new Path(out, RejectedLines.FOLDER));
    format.reader().derive(sources.read(), tables, runner, scratch);
    return new Report(
        tables.rowCounts(),
        total.lines(),
        total.rejected(),
        total.skipped(),
        sources.read().stream().map(Source::path).toList(),
        List.copyOf(sources.skipped()));
  }

  /** Checks that no line was lost, and that enough of them were good. */
  private LineCounts audit(Path parsed, RejectionLimit limit) throws IOException {
    LineCounts total = LineCounts.NONE;
    Path firstRejected = null;
    for (Source source : sources.read()) {
      LineCounts counts = LineCounts.checked(source, TableFile.read(conf, source.rowsFile(parsed)));
      total = total.plus(counts);
      if (firstRejected == null && counts.rejected() > 0) {
        firstRejected = source.rejectedFile(parsed);
      }
    }
    if (firstRejected != null && (total.rows() == 0 || !limit.allows(total))) {
      throw new BadInputException(
          tooManyRejected(total, limit) + "\n" + RejectedLines.describeFirst(conf, firstRejected));
    }
    if (total.rows() == 0) {
      throw new BadInputException(
          "%s holds no rows: %s is empty, or has only a header."
              .formatted(inputName, sources.read().get(0).file().name()));
    }
    return total;
  }

  private String tooManyRejected(LineCounts total, RejectionLimit limit) {
    if (total.rows() == 0) {
      return "%s holds no valid %s line. The first bad one:".formatted(inputName, format);
    }
    return String.format(
        Locale.ROOT,
        "%,d of %,d lines are bad, more than --max-rejected %s allows. Mend them, or raise it."
            + " The first:",
        total.rejected(),
        total.rows() + total.rejected(),
        BigDecimal.valueOf(limit.share()).stripTrailingZeros().toPlainString());
  }
}
