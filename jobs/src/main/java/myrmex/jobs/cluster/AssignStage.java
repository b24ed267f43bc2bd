package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Clusters;
import myrmex.report.cluster.ClusterResult;
import org.apache.hadoop.fs.Path;

/** Assigns curves to stored clusters, which stay as they are. */
record AssignStage(Curves curves, Path model, Holdout holdout, Device device) implements Stage {
  @Override
  public ClusterResult run(Workspace workspace) throws IOException, InterruptedException {
    Clusters clusters = ClusterStage.read(model, "--model", workspace);
    CurveTable table =
        Curves.withMetrics(
            curves.open(workspace), List.of(clusters.metric()), workspace.nameOf(model));
    ClusterSums sums =
        new AssignPass(clusters, holdout, device).runJob(workspace, "cluster", table, curves);
    ClusterFiles.write(sums, workspace);
    return ClusterResult.of(
        curves.inputs(workspace, model),
        curves.isSynthetic(workspace),
        sums,
        TooShort.summarize(workspace),
        null,
        null,
        new ClusterResult.Settings(
            device, holdout.share(), null, null, null, null, curves.since(), curves.until()));
  }
}
