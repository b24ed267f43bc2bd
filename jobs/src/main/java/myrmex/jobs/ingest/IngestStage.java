package myrmex.jobs.ingest;

import java.io.IOException;
import java.util.List;
import myrmex.etl.Ingestion;
import myrmex.etl.JobRunner;
import myrmex.etl.RejectionLimit;
import myrmex.etl.TraceFormat;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Reads a trace into Parquet tables. */
public final class IngestStage implements Stage {
  private record Settings(String format, double maxRejected, long rejectedAlwaysAllowed) {}

  private record EngineRunner(Workspace workspace) implements JobRunner {
    @Override
    public Job newJob(String name) throws IOException {
      return workspace.engine().newJob(name);
    }

    @Override
    public void run(Job job) throws IOException, InterruptedException {
      workspace.engine().run(job);
    }
  }

  private final TraceFormat format;
  private final Path input;
  private final RejectionLimit limit;

  /** An ingest with the default limit on bad lines. */
  public IngestStage(TraceFormat format, Path input) {
    this(format, input, RejectionLimit.DEFAULT);
  }

  IngestStage(TraceFormat format, Path input, RejectionLimit limit) {
    this.format = format;
    this.input = input;
    this.limit = limit;
  }

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Ingestion ingestion = Ingestion.of(workspace.conf(), format, input, workspace::nameOf);
    workspace.progress("ingest: reading " + workspace.nameOf(input));
    Ingestion.Report report =
        ingestion.run(new EngineRunner(workspace), limit, workspace.folder(), workspace.scratch());
    boolean synthetic = isGenerated(report.files(), workspace);

    Summary summary =
        new Summary("ingest")
            .put("inputs", List.of(workspace.nameOf(input)))
            .put("settings", new Settings(format.toString(), limit.share(), limit.lines()))
            .put("synthetic", synthetic)
            .put("tables", report.tables())
            .put("lines", report.lines())
            .put("rejected", report.rejected())
            .put("skipped", report.skipped())
            .put("files", report.files().size())
            .put("skipped_files", report.skippedFiles());
    if (synthetic) {
      summary.show("data", "synthetic");
    }
    report.tables().forEach(summary::show);
    summary.show("rejected lines", report.rejected()).show("skipped lines", report.skipped());
    if (!report.skippedFiles().isEmpty()) {
      summary.show("skipped files", describe(report.skippedFiles()));
    }
    return summary;
  }

  /** A generated trace has the generator's summary beside its table folders. */
  private static boolean isGenerated(List<Path> files, Workspace workspace) throws IOException {
    for (Path root : files.stream().map(file -> file.getParent().getParent()).distinct().toList()) {
      if (root != null && Summary.saysSynthetic(root, workspace.conf())) {
        return true;
      }
    }
    return false;
  }

  private static String describe(List<Ingestion.SkippedFile> files) {
    String first = files.get(0).file();
    String name = first.substring(first.lastIndexOf('/') + 1);
    return files.size() == 1
        ? name
        : "%s and %d more, listed in summary.json".formatted(name, files.size() - 1);
  }
}
