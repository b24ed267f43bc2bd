package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.advice.Advice;
import myrmex.learning.advice.Scheduler;
import myrmex.learning.advice.SiteNode;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.thermal.Findings;
import myrmex.learning.thermal.Inspection;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.AdviseResult;
import myrmex.report.thermal.AdvisedSaving;
import myrmex.report.thermal.FitResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Turns a learned room into a scheduler's settings.
 *
 * @param definitions empty without {@code --nodes}
 * @param replay null without {@code --jobs}
 */
record AdviseStage(
    Path modelFolder,
    Scheduler scheduler,
    List<SiteNode> definitions,
    int tiers,
    double wattsPerDegree,
    double load,
    RewardWeights reward,
    @Nullable SettingsReplay replay)
    implements Stage {
  @Override
  public AdviseResult run(Workspace workspace) throws IOException, InterruptedException {
    ThermalModel model = FitTool.MODEL.read(modelFolder, "--model", workspace);
    Optional<List<String>> unlearned =
        Summaries.in(modelFolder, workspace.conf())
            .map(summary -> summary.as(FitResult.class).unlearnedServers());
    Inspection inspection =
        FitTool.findings(modelFolder, workspace)
            .map(Findings::inspection)
            .orElseGet(() -> Inspection.of(model));
    Advice advice =
        Advice.of(
            new Advice.Site(scheduler, model, unlearned.orElse(List.of()), definitions),
            wattsPerDegree,
            tiers);
    List<Path> inputs = new ArrayList<>(List.of(modelFolder));
    List<String> cautions =
        cautions(advice, inspection, model.servers().size(), unlearned.isPresent());
    AdvisedSaving withJobs = null;
    List<String> settings = List.of();
    if (replay != null) {
      withJobs = replay.run(advice, model, modelFolder, load, reward, workspace);
      settings = withJobs.saving().slurmSettings(replay.assumed());
      inputs.addAll(replay.folders());
      cautions.addAll(withJobs.cautions(scheduler == Scheduler.SLURM));
    }
    AdviseFiles.writeSettings(advice, settings, workspace);
    AdviseFiles.writeRanking(advice, model, workspace);
    AdviseFiles.writeInspection(inspection, workspace);
    return new AdviseResult(
        inputs.stream().map(workspace::nameOf).toList(),
        RoomSettings.anySynthetic(inputs, workspace),
        /* simulated= */ true,
        scheduler.toString(),
        scheduler.file(),
        advice.learned().size(),
        advice.tiers(),
        wattsPerDegree,
        advice.unranked(),
        advice.undefined(),
        inspection.servers().size(),
        inspection,
        AdviseResult.Comparison.of(model, advice, load, reward.hotSpotC()),
        withJobs,
        cautions);
  }

  private List<String> cautions(
      Advice advice, Inspection inspection, int servers, boolean hasSummary) {
    List<String> cautions = new ArrayList<>();
    if (scheduler == Scheduler.SLURM && definitions.isEmpty()) {
      cautions.add(
          "without --nodes, nodes.conf has no hardware fields, and a node that it lacks keeps weight 1, the best");
    }
    if (!hasSummary && definitions.isEmpty()) {
      cautions.add(
          "the model's folder has no summary.json, so servers that the fit left out are not listed");
    }
    if (!advice.undefined().isEmpty()) {
      cautions.add(
          "--nodes does not define %,d of the telemetry's servers, such as %s, so they get no weight"
              .formatted(
                  advice.undefined().size(), BadInputException.quote(advice.undefined().get(0))));
    }
    if (inspection.comparedWithPeers() < servers) {
      cautions.add(
          "only %,d of %,d servers had enough peers at their load to be compared with"
              .formatted(inspection.comparedWithPeers(), servers));
    }
    if (!inspection.measured()) {
      cautions.add(
          "the model's folder has no findings.json, so servers are compared by the model; drift needs a new thermal fit");
    } else if (inspection.checkedForDrift() < servers) {
      cautions.add(
          "drift was checked for %,d of %,d servers; that needs readings at one load both early and late"
              .formatted(inspection.checkedForDrift(), servers));
    }
    return cautions;
  }
}
