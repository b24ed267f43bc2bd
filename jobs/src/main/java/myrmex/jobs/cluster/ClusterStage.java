package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.KMeansSearch;
import myrmex.report.SummaryFile;
import myrmex.report.cluster.ClusterResult;
import org.apache.hadoop.fs.Path;

/** Clusters curves by their shape or behaviour with k-means, and stores the centroids. */
public record ClusterStage(Curves curves, ClusterSettings settings) implements Stage {
  static final StoredModel<Clusters> MODEL =
      new StoredModel<>(Clusters.FILE, "clusters.json", ClusterResult.COMMAND);

  /** Reads the clusters of a folder that the user gave after this option. */
  public static Clusters read(Path folder, String option, Workspace workspace) throws IOException {
    List<String> inputs =
        Summaries.in(folder, workspace.conf())
            .filter(summary -> summary.command().equals(ClusterResult.COMMAND))
            .map(SummaryFile::inputs)
            .orElse(List.of());
    // A result of cluster --model lists the stored clusters as its second input.
    if (inputs.size() == 2 && !MODEL.isIn(folder, workspace)) {
      throw new BadInputException(
          "%s only assigns curves to the clusters in %s. Give %s that folder."
              .formatted(workspace.nameOf(folder), inputs.get(1), option));
    }
    return MODEL.read(folder, option, workspace);
  }

  @Override
  public ClusterResult run(Workspace workspace) throws IOException, InterruptedException {
    CurveTable all = curves.open(workspace);
    CurveTable table = all.select(List.of(Curves.metric(all, settings.metric())));
    KMeansSearch.Fit fit =
        new KMeansSearch(
                new KMeansJobs(workspace, curves, table, settings),
                settings.k(),
                settings.scaling(),
                settings.rounds(),
                settings.seed())
            .fit(
                new CheckpointFolder<>(
                    workspace, KMeansSearch.CHECKPOINT::read, KMeansSearch.CHECKPOINT::write));
    MODEL.write(fit.sums().clusters(), workspace);
    ClusterFiles.write(fit.sums(), workspace);
    return ClusterResult.of(
        curves.inputs(workspace),
        curves.isSynthetic(workspace),
        fit.sums(),
        TooShort.summarize(workspace),
        fit.state(),
        settings.seed(),
        settings.describe(curves));
  }
}
