package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Seeding;
import myrmex.learning.cluster.Shaping;
import org.apache.hadoop.fs.Path;
import smile.math.MathEx;

/** k-means: centroids from a sample, and then rounds over all curves until they settle. */
public record ClusterStage(Curves curves, ClusterSettings settings) implements Stage {
  /** Where the stage keeps its clusters. */
  private static final StoredModel<Clusters> MODEL =
      new StoredModel<>(Clusters.FILE, "clusters.json", "cluster");

  /** Centroids have settled when moving them would lower the inertia by less than this share. */
  private static final double SETTLED = 1e-5;

  /** Reads the clusters of a folder that the user gave after this option. */
  public static Clusters read(Path folder, String option, Workspace workspace) throws IOException {
    if (!MODEL.isIn(folder, workspace)
        && Summary.storedText(folder, "/command", workspace.conf()).equals(MODEL.command())) {
      // An AssignStage lists the stored clusters as its second input.
      List<String> inputs = Summary.storedTexts(folder, "/inputs", workspace.conf());
      if (inputs.size() == 2) {
        throw new BadInputException(
            "%s only assigns curves to the clusters in %s. Give %s that folder."
                .formatted(workspace.nameOf(folder), inputs.get(1), option));
      }
    }
    return MODEL.read(folder, option, workspace);
  }

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    CurveTable all = curves.open(workspace);
    CurveTable table = all.select(List.of(Curves.metric(all, settings.metric())));
    Summary summary = curves.summary("cluster", workspace, List.of());
    Clusters clusters = seed(workspace, table, summary);
    for (int number = 1; ; number++) {
      Round round =
          Round.run(
              workspace,
              "cluster, round " + number,
              table,
              curves,
              new AssignMapper.Order(clusters, settings.holdout(), settings.device()));
      RoundResult result = round.result();
      workspace.progress(
          "cluster: round %d: inertia %s".formatted(number, Summary.figure(result.inertia())));
      boolean settled = result.gain() <= SETTLED * result.inertia() + noise(result);
      if (settled || number == settings.rounds()) {
        MODEL.write(clusters, workspace);
        return round
            .publish(workspace, summary, settings.k() == null ? " (chosen at the elbow)" : "")
            .put("rounds", number)
            .put("settled", settled)
            .put("seed", settings.seed())
            .put("settings", settings.describe())
            .show("rounds", number + (settled ? "" : ", and not yet settled; raise --rounds"));
      }
      clusters = result.moved();
    }
  }

  /** What rounding alone can make of the gain, where the inertia is 0. */
  private static double noise(RoundResult result) {
    return 1e-20
        * result.curves()
        * result.clusters().centroids().stream()
            .mapToDouble(centroid -> MathEx.dot(centroid, centroid))
            .sum();
  }

  private Clusters seed(Workspace workspace, CurveTable table, Summary summary)
      throws IOException, InterruptedException {
    String metric = table.metrics().get(0);
    Dataset drawn =
        new SampleJob(workspace, "cluster, sample", table, curves.kind(), ShapeOffers.class)
            .with(ShapeOffers.HOLDOUT, settings.holdout())
            .run(
                Map.of(
                    ShapeOffers.SAMPLE,
                    new SampleJob.Quota(
                        settings.sample(), (long) settings.sample() * Shaping.MOST_POINTS)),
                table.metrics(),
                settings.seed(),
                new Path(workspace.scratch(), "drawn"));
    List<Curve> sample =
        CurveTable.in(drawn, ShapeOffers.SAMPLE)
            .orElseThrow(() -> curves.tooShort(Shaping.FEWEST_POINTS, metric, settings.holdout()))
            .load();
    Shaping shaping = Shaping.of(sample, settings.scaling());
    Seeding seeding = new Seeding(sample.stream().map(shaping::shapeOf).toList(), settings.seed());
    Integer k = settings.k();
    if (k == null) {
      double[] inertias = seeding.inertias();
      summary.put("elbow", inertias);
      k = seeding.elbow(inertias);
    } else if (k > sample.size()) {
      throw new BadInputException(
          "--k is %d, which is more than the %d curves that are long enough to cluster. Lower --k."
              .formatted(k, sample.size()));
    } else if (k > seeding.distinct()) {
      throw new BadInputException(
          "--k is %d, which is more than the %d different shapes among %d curves. Lower --k."
              .formatted(k, seeding.distinct(), sample.size()));
    }
    return new Clusters(metric, shaping, seeding.centroids(k));
  }
}
