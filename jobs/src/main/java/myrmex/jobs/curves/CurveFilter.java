package myrmex.jobs.curves;

import myrmex.etl.schema.SeriesKind;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.TimeRangeOptions;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which of a folder's curves a stage reads. */
public final class CurveFilter {
  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description =
          "Only series of this kind: ${COMPLETION-CANDIDATES}. Default: all but cluster and queue.")
  private @Nullable SeriesKind kind;

  @Mixin private TimeRangeOptions times;

  @Option(
      names = "--skip-without-curves",
      description =
          "If no curve is long enough, succeed with the reason in the summary, as run does.")
  private boolean skipWithoutCurves;

  /**
   * The stage as a command of this name, which refuses an input without curves unless told to skip.
   */
  public Stage guarding(Stage stage, String command, Path input) {
    return skipWithoutCurves
        ? NoCurvesException.skipping(stage, command)
        : NoCurvesException.refusing(stage, input);
  }

  public Curves curvesIn(Path input) {
    return new Curves(input, kind == null ? "" : kind.toString(), times.range());
  }
}
