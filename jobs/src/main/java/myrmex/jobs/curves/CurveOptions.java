package myrmex.jobs.curves;

import myrmex.etl.SeriesKind;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which curves a stage reads. */
public final class CurveOptions {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with a series table.")
  private Path input;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "Only series of this kind: ${COMPLETION-CANDIDATES}. Default: all.")
  private @Nullable SeriesKind kind;

  public Curves curves() {
    return new Curves(input, kind == null ? "" : kind.toString());
  }
}
