package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.KMeansSearch;
import myrmex.learning.cluster.Shaping;
import myrmex.learning.cluster.Traits;
import myrmex.report.Words;

/** The passes of k-means over the first metric of a table, as MapReduce jobs. */
record KMeansJobs(Workspace workspace, Curves curves, CurveTable table, ClusterSettings settings)
    implements KMeansSearch.Data {

  /** Every curve that is long enough to cluster. */
  private record LongEnough(Basis basis, Holdout holdout) implements SampleJob.Candidates {
    @Override
    public void select(CurvePart curves, BiConsumer<String, Curve> offer)
        throws IOException, InterruptedException {
      for (Curve whole; (whole = curves.next()) != null; ) {
        Curve curve = holdout.known(whole.select(0));
        if (curve.size() >= Shaping.FEWEST_POINTS) {
          offer.accept(
              SampleJob.ONLY, basis == Basis.SHAPE ? Shaping.thinned(curve) : Traits.packed(curve));
        }
      }
    }
  }

  @Override
  public String metric() {
    return table.metrics().get(0);
  }

  @Override
  public Basis basis() {
    return settings.basis();
  }

  @Override
  public List<Curve> sample() throws IOException, InterruptedException {
    SampleJob.Quota quota =
        new SampleJob.Quota(settings.sample(), (long) settings.sample() * Shaping.MOST_POINTS);
    SampleJob job =
        new SampleJob(
            "cluster, sample",
            new LongEnough(basis(), settings.holdout()),
            Map.of(SampleJob.ONLY, quota),
            table.metrics(),
            settings.seed());
    List<Curve> sample = job.draw(table, curves.kind(), workspace);
    if (sample.isEmpty()) {
      throw curves.tooShort(Shaping.FEWEST_POINTS, metric(), settings.holdout());
    }
    return sample;
  }

  @Override
  public ClusterSums assign(Clusters clusters, int round) throws IOException, InterruptedException {
    ClusterSums sums =
        new AssignPass(clusters, settings.holdout(), settings.device())
            .runJob(workspace, "cluster, round " + round, table, curves);
    workspace.progress(
        "cluster: round %d: inertia %s".formatted(round, Words.precise(sums.inertia())));
    return sums;
  }
}
