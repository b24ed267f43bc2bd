package myrmex.jobs.ingest;

import myrmex.core.BadInputException;
import myrmex.etl.RejectionLimit;
import myrmex.etl.TraceFormat;
import myrmex.jobs.stage.Stage;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code ingest}, for every command that starts with it. */
public final class IngestOptions {
  @Option(
      names = "--format",
      required = true,
      paramLabel = "F",
      description = "The trace's format: ${COMPLETION-CANDIDATES}.")
  private TraceFormat format;

  @Option(
      names = "--input",
      required = true,
      paramLabel = "PATH",
      description = "A trace's folder, one table's folder, a file or a quoted glob; plain or .gz.")
  private Path input;

  @Option(
      names = "--max-rejected",
      paramLabel = "SHARE",
      description =
          "Fail if more than this share of the lines is bad, from 0 to 1."
              + " Default: 0.05, or 10 lines if that is more.")
  private @Nullable Double maxRejected;

  public Path input() {
    return input;
  }

  /** The stage that these options describe. */
  public Stage stage() {
    if (maxRejected == null) {
      return new IngestStage(format, input);
    }
    if (!(maxRejected >= 0 && maxRejected <= 1)) {
      throw new BadInputException(
          "--max-rejected is " + maxRejected + "; it must be a share from 0 to 1, such as 0.05.");
    }
    return new IngestStage(format, input, new RejectionLimit(maxRejected, 0));
  }
}
