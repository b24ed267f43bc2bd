package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.Nearest;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.Tally;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Shaping;

/**
 * One k-means round: assigns the curves to their nearest centroids, a batch at a time, on a GPU or
 * in Java.
 */
record AssignPass(Clusters clusters, Holdout holdout, Device device)
    implements TallyJob.Pass<ClusterSums.Key> {
  private static final int BATCH_POINTS = 1 << 20;

  /** Runs the round as a job. */
  ClusterSums runJob(Workspace workspace, String name, CurveTable table, Curves curves)
      throws IOException, InterruptedException {
    ClusterSums sums = new ClusterSums(clusters);
    TallyJob.run(workspace, name, table, curves.kind(), this, sums::take);
    if (sums.curves() == 0) {
      throw curves.tooShort(Shaping.FEWEST_POINTS, clusters.metric(), holdout);
    }
    return sums;
  }

  @Override
  public void run(CurvePart curves, Tally<ClusterSums.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    try (CentroidKernel kernel =
        CentroidKernel.open(device, clusters.centroids(), curves.index())) {
      for (List<Curve> batch = nextBatch(curves, tables);
          !batch.isEmpty();
          batch = nextBatch(curves, tables)) {
        List<Nearest> nearest = ClusterSums.tally(batch, clusters.embedding(), kernel, tally);
        for (int i = 0; i < batch.size(); i++) {
          tables.write(Assignment.TABLE, Assignment.of(batch.get(i), nearest.get(i)));
        }
      }
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
  }

  private List<Curve> nextBatch(CurvePart curves, TableOutput tables)
      throws IOException, InterruptedException {
    List<Curve> batch = new ArrayList<>();
    long points = 0;
    for (Curve whole; points < BATCH_POINTS && (whole = curves.next()) != null; ) {
      Curve curve = holdout.known(whole.select(0));
      if (curve.size() < Shaping.FEWEST_POINTS) {
        tables.write(TooShort.TABLE, TooShort.of(curve, curve.size()));
      } else {
        batch.add(clusters.embedding().partOf(curve));
        points += Math.max(curve.size(), clusters.embedding().points());
      }
    }
    return batch;
  }
}
