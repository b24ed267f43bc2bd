package myrmex.jobs.generate;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.ingest.TraceFormat;
import myrmex.etl.synthetic.SyntheticTrace;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Writes a seeded synthetic trace. */
public final class GenerateStage implements Stage {
  /** Enough for two days of a hundred services' curves, and some thousands of finished runs. */
  public static final long DEFAULT_ROWS = 100_000;

  private final Recipe recipe;

  /**
   * A trace with exactly {@code rows} usage rows, job runs or samples.
   *
   * @throws BadInputException if {@code rows} is out of range
   */
  public GenerateStage(TraceFormat format, long rows, long seed) {
    if (rows < 1 || rows > SyntheticTrace.mostRows(format)) {
      throw new BadInputException(
          "--rows is %d; it must be from 1 to %d."
              .formatted(rows, SyntheticTrace.mostRows(format)));
    }
    this.recipe = new Recipe(format, rows, seed);
  }

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    workspace.progress("generate: writing a synthetic " + recipe.format() + " trace");
    Path built = new Path(workspace.scratch(), "trace");
    Job job = workspace.engine().newJob("generate " + recipe.format());
    GenerateJob.configure(job, recipe, built);
    workspace.engine().run(job);

    FileSystem fs = workspace.fileSystem();
    Map<String, Long> tables = GenerateJob.rowCounts(fs, built);
    for (FileStatus entry : fs.listStatus(built)) {
      Path target = new Path(workspace.folder(), entry.getPath().getName());
      if (!GenerateJob.isCounts(entry) && !fs.rename(entry.getPath(), target)) {
        throw new IOException("cannot move a table to " + workspace.nameOf(target));
      }
    }
    Summary summary =
        new Summary("generate")
            .put("inputs", List.of())
            .put("settings", recipe.settings())
            .put("seed", recipe.seed())
            .synthetic(true)
            .put("rows", recipe.rows())
            .put("tables", tables);
    tables.forEach(summary::show);
    return summary;
  }
}
