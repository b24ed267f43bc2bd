package myrmex.jobs.generate;

import java.io.IOException;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.report.generate.GenerateResult;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Writes a seeded synthetic trace. */
public final class GenerateStage implements Stage {
  /** Enough for two days of a hundred services' curves, and some thousands of finished runs. */
  public static final long DEFAULT_ROWS = 100_000;

  private final TraceSpec spec;

  /**
   * A trace with exactly {@code rows} usage rows, job runs or samples.
   *
   * @throws BadInputException if {@code rows} is out of range
   */
  public GenerateStage(TraceFormat format, long rows, long seed) {
    this.spec = new TraceSpec(format, rows, seed);
  }

  @Override
  public GenerateResult run(Workspace workspace) throws IOException, InterruptedException {
    workspace.progress("generate: writing a synthetic " + spec.format() + " trace");
    Path built = new Path(workspace.scratch(), "trace");
    Job job = workspace.engine().newJob("generate " + spec.format());
    GenerateJob.configure(job, spec, built);
    workspace.engine().run(job);

    FileSystem fs = workspace.fileSystem();
    Map<String, Long> tables = GenerateJob.rowCounts(fs, built);
    for (FileStatus entry : fs.listStatus(built)) {
      Path target = new Path(workspace.folder(), entry.getPath().getName());
      if (!GenerateJob.isCounts(entry) && !fs.rename(entry.getPath(), target)) {
        throw new IOException("cannot move a table to " + workspace.nameOf(target));
      }
    }
    return GenerateResult.of(
        new GenerateResult.Settings(spec.format().toString(), spec.rows(), spec.seed()), tables);
  }
}
