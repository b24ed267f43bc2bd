package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.TimeRange;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import org.apache.hadoop.fs.Path;

/** Where a forecaster's clusters come from. */
public sealed interface ClusterSource {
  /** The folder of a cluster stage, which it may have to run first. */
  Path folder(Curves curves, ForecastSettings forecast, String metric, Workspace workspace)
      throws IOException, InterruptedException;

  /** Whether the user asked for them, so that an earlier model's do not take their place. */
  boolean isChosen();

  /** A finished cluster stage. */
  record Stored(Path path) implements ClusterSource {
    @Override
    public Path folder(Curves curves, ForecastSettings forecast, String metric, Workspace unused) {
      return path;
    }

    @Override
    public boolean isChosen() {
      return true;
    }
  }

  /** The curves without their test parts, clustered into a subfolder. */
  record Own(ClusterSettings settings, boolean isChosen) implements ClusterSource {
    private static final String FOLDER = "clusters";
    private static final long MICROS = 1_000_000;

    @Override
    public Path folder(Curves curves, ForecastSettings forecast, String metric, Workspace workspace)
        throws IOException, InterruptedException {
      Long from = forecast.testFrom();
      TimeRange range = curves.range();
      workspace.runStage(
          FOLDER,
          new ClusterStage(
              from == null
                  ? curves
                  : new Curves(
                      curves.ingested(),
                      curves.kind(),
                      new TimeRange(range.sinceMicros(), from * MICROS - 1)),
              settings.of(metric, from == null ? forecast.holdout() : new Holdout(0))));
      return workspace.folderOf(FOLDER);
    }
  }
}
