package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import org.apache.hadoop.fs.Path;

/** Assigns curves to stored clusters, which stay as they are. */
record AssignStage(Curves curves, Path model, Holdout holdout, Device device) implements Stage {
  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Clusters clusters = ClusterStage.read(model, "--model", workspace);
    CurveTable table =
        Curves.withMetrics(
            curves.open(workspace), List.of(clusters.metric()), workspace.nameOf(model));
    return Round.run(
            workspace, "cluster", table, curves, new AssignMapper.Order(clusters, holdout, device))
        .publish(workspace, curves.summary("cluster", workspace, List.of(model)), " (stored)")
        .put(
            "settings",
            new TreeMap<>(Map.of("holdout", holdout.share(), "device", device.toString())));
  }
}
