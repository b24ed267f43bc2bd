package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Optional;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.DagFile;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a workflow's file. */
final class WorkflowOptions {
  @Option(
      names = "--workflow",
      paramLabel = "FILE",
      description =
          "Pegasus DAX (.xml, .dax), or WfFormat or a cost matrix (.json); also gzipped. Default: synthetic.")
  private @Nullable Path file;

  @Option(
      names = "--negative-as-zero",
      description = "Take negative run times and file sizes as zero.")
  private boolean negativeAsZero;

  @Nullable Path file() {
    return file;
  }

  /** Empty if none was given. */
  Optional<Dag> read(Workspace workspace, Summary summary) throws IOException {
    if (file == null) {
      return Optional.empty();
    }
    DagFile read =
        UserFile.read(
            file,
            "--workflow",
            workspace.conf(),
            (in, name) -> DagFile.read(in, name, negativeAsZero));
    summary.put("negatives_as_zero", read.zeroed());
    if (read.zeroed() > 0) {
      summary.show("negatives taken as zero", read.zeroed());
    }
    return Optional.of(read.dag());
  }
}
