package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.grid.dag.DagFile;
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

  Stream<Path> inputs() {
    return Stream.ofNullable(file);
  }

  /** Empty if none was given. */
  Optional<DagFile> read(Workspace workspace) throws IOException {
    return file == null
        ? Optional.empty()
        : Optional.of(
            UserFile.read(
                file,
                "--workflow",
                workspace.conf(),
                (in, name) -> DagFile.read(in, name, negativeAsZero)));
  }
}
