package myrmex.jobs.cluster;

import java.io.IOException;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Shaping;

/** One pass of all curves past some centroids. */
record Round(TallyJob job, RoundResult result) {
  static Round run(
      Workspace workspace, String name, CurveTable table, Curves curves, AssignMapper.Order order)
      throws IOException, InterruptedException {
    TallyJob job =
        new TallyJob(workspace, name, table, curves.kind(), AssignMapper.class)
            .with(AssignMapper.ORDER, order);
    RoundResult result = new RoundResult(order.clusters());
    job.run(result::take);
    if (result.curves() == 0) {
      throw curves.tooShort(Shaping.FEWEST_POINTS, order.clusters().metric(), order.holdout());
    }
    return new Round(job, result);
  }

  /** Makes this round's assignments the stage's. */
  Summary publish(Workspace workspace, Summary summary, String howK) throws IOException {
    job.keepTables();
    ClusterReport report = new ClusterReport(workspace, result);
    report.writeFiles();
    return report.addTo(summary, howK);
  }
}
