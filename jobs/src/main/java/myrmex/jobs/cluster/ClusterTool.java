package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import myrmex.report.cluster.ClusterChapter;
import myrmex.report.cluster.ClusterResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code cluster} command. */
@Command(
    name = "cluster",
    description = "Sorts utilisation curves into kinds by their shape or behaviour, with k-means.",
    footer = {
      "%nExamples:",
      "  myrmex cluster --input tables --k 8 --out kinds",
      "  myrmex cluster --input tables --by behaviour --out kinds",
      "  myrmex cluster --input new-tables --model kinds --out new-kinds"
    })
public final class ClusterTool extends StageTool {
  private static final List<String> FOR_FITTING =
      List.of("--metric", "--k", "--by", "--scale", "--sample", "--rounds", "--seed");

  @Mixin private CurveOptions input;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "The metric whose curves are compared. Default: cpu_pct or cpu; cores for a job log.")
  private @Nullable String metric;

  @Option(
      names = "--k",
      paramLabel = "N",
      description = "How many clusters, up to 100. Default: chosen on a sample.")
  private @Nullable Integer k;

  @Option(
      names = "--holdout",
      paramLabel = "SHARE",
      description =
          "Leave out this share of each curve's end: 0.2 for forecast --clusters. Default: 0.")
  private double holdout;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description =
          "shape (when curves rise and fall) or behaviour (level, bursts, cycles). Default: shape.")
  private Basis basis = Basis.SHAPE;

  @Option(
      names = "--scale",
      paramLabel = "NAME",
      description =
          "standard (mean 0 and deviation 1, so that shape decides) or none. Default: standard.")
  private Scaling scaling = Scaling.STANDARD;

  @Option(
      names = "--model",
      paramLabel = "DIR",
      description = "Assign the curves to the clusters that an earlier run stored in DIR.")
  private @Nullable Path model;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "How many curves the first centroids come from. Default: 2000.")
  private int sample = ClusterSettings.DEFAULT_SAMPLE;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "The most passes over all curves. Default: 20.")
  private int rounds = ClusterSettings.DEFAULT_ROUNDS;

  @Mixin private SeedOption seed;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Where curves are assigned: ${COMPLETION-CANDIDATES}. Default: auto.")
  private Device device = Device.AUTO;

  @Override
  protected Stage stage(Engine engine) {
    return input.guarding(clustering(input.curves()), ClusterResult.COMMAND);
  }

  private Stage clustering(Curves curves) {
    if (model == null) {
      if (basis == Basis.BEHAVIOUR && isGiven("--scale")) {
        throw new BadInputException(
            "--scale applies only to --by shape. By behaviour, level and variation always count; leave out --scale.");
      }
      Holdout kept = new Holdout(holdout);
      return new ClusterStage(
          curves,
          new ClusterSettings(
              metric, k, basis, scaling, kept, sample, rounds, seed.seed(), device));
    }
    for (String option : FOR_FITTING) {
      if (isGiven(option)) {
        throw new BadInputException(
            "--model uses the stored clusters as they are; leave out " + option + ".");
      }
    }
    Path stored = model;
    Holdout kept = new Holdout(holdout);
    return workspace -> assign(curves, stored, kept, workspace);
  }

  /** Assigns the curves to stored clusters, which stay as they are. */
  private ClusterResult assign(Curves curves, Path stored, Holdout kept, Workspace workspace)
      throws IOException, InterruptedException {
    Clusters clusters = ClusterStage.read(stored, "--model", workspace);
    CurveTable table =
        Curves.withMetrics(
            curves.open(workspace), List.of(clusters.metric()), workspace.nameOf(stored));
    ClusterSums sums =
        new AssignPass(clusters, kept, device).runJob(workspace, "cluster", table, curves);
    ClusterFiles.write(sums, workspace);
    return ClusterResult.of(
        curves.inputs(workspace, stored),
        curves.isSynthetic(workspace),
        sums,
        TooShort.summarize(workspace),
        null,
        null,
        new ClusterResult.Settings(
            device, kept.share(), null, null, null, null, curves.since(), curves.until()));
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(input.curves().ingested()), Stream.ofNullable(model)).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            ClusterResult.COMMAND,
            stored -> {
              ClusterResult result = stored.as(ClusterResult.class);
              return ClusterChapter.of(result, ClusterMembers.of(result, stored), stored);
            }));
  }
}
