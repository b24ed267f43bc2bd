package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobRequest;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.Result;
import myrmex.report.thermal.EvaluateResult;
import myrmex.report.thermal.Simulation;
import myrmex.report.thermal.ThermalChapter;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal evaluate} command. */
@Command(
    name = "evaluate",
    description =
        "Compares a trained policy with rules, in a simulated room, on days that training never saw.",
    footer = {
      "%nExample:",
      "  myrmex thermal evaluate --model room --jobs tables --policy policy --out comparison"
    })
public final class EvaluateTool extends StageTool {
  @Option(
      names = "--policy",
      required = true,
      paramLabel = "DIR",
      description = "The output of thermal train.")
  private Path policy;

  @Mixin private RoomOptions options = new RoomOptions();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description =
          "Episodes for each policy, with seeds from --seed on. Default: ${DEFAULT-VALUE}.")
  private int seeds = 10;

  @Mixin private SeedOption seed = new SeedOption();

  @Override
  protected Stage stage(Engine engine) throws IOException {
    BadInputException.requireWithin("--seeds", seeds, 1, 100);
    RoomSettings room = options.settings(engine.conf());
    return workspace -> evaluate(room, workspace);
  }

  /** Runs the policy and the rules on the same arrivals. */
  private Result evaluate(RoomSettings room, Workspace workspace)
      throws IOException, InterruptedException {
    ThermalModel model = room.readModel(workspace);
    Allocator allocator = TrainStage.POLICY.read(policy, "--policy", workspace);
    if (!allocator.belongsTo(model)) {
      throw new BadInputException(
          "the policy in %s does not match the model in %s: it was trained with another. Give that --model, or run thermal train with this one."
              .formatted(workspace.nameOf(policy), workspace.nameOf(room.model())));
    }
    Simulation simulation =
        room.simulation(
            model, log -> unseenJobs(log, allocator, room, workspace), List.of(policy), workspace);
    workspace.progress("thermal evaluate: simulating");
    PolicyComparison comparison =
        PolicyComparison.run(
            simulation.scenario(), allocator.network(), seed.seed(), seeds, workspace.tasks());
    ThermalCsvs.writeComparison(comparison, workspace);
    boolean trainedAlike =
        allocator.reward().equals(room.reward())
            && allocator.cooling().equals(room.cooling())
            && trainedWithForecaster(workspace) == (room.forecaster() != null);
    return simulation.result(EvaluateResult.COMMAND, EvaluateResult.of(comparison, trainedAlike));
  }

  private List<JobRequest> unseenJobs(
      JobLog log, Allocator allocator, RoomSettings room, Workspace workspace) {
    List<JobRequest> unseen = allocator.unseen(log.test());
    if (unseen.isEmpty()) {
      throw new BadInputException(
          "the policy in %s was trained on the last days of %s. Give the --jobs, --largest-job and --until of its training, or a later log."
              .formatted(workspace.nameOf(policy), workspace.nameOf(room.jobs())));
    }
    return unseen;
  }

  /** A policy that was copied without its summary counts as trained without one. */
  private boolean trainedWithForecaster(Workspace workspace) throws IOException {
    return Summaries.in(policy, workspace.conf())
        .filter(summary -> summary.command().equals(TrainResult.COMMAND))
        .map(summary -> summary.as(Simulation.Figures.class).utilisation())
        .equals(Optional.of(Simulation.Utilisation.BY_THE_FORECASTER));
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(policy), options.inputs().stream()).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            EvaluateResult.COMMAND,
            stored ->
                ThermalChapter.ofEvaluate(
                    stored.as(EvaluateResult.class),
                    stored.as(Simulation.Figures.class).room(),
                    stored)));
  }
}
