package myrmex.jobs.curves;

import myrmex.jobs.stage.Stage;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which curves a stage reads. */
public final class CurveOptions {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with a series table.")
  private Path input;

  @Mixin private CurveFilter filter;

  /** As {@link CurveFilter#guarding}. */
  public Stage guarding(Stage stage, String command) {
    return filter.guarding(stage, command, input);
  }

  public Curves curves() {
    return filter.curvesIn(input);
  }
}
