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
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.comparison.SleepComparison;
import myrmex.learning.sleep.Study;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.Result;
import myrmex.report.thermal.EvaluateResult;
import myrmex.report.thermal.Simulation;
import myrmex.report.thermal.SleepEvaluation;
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

  @Mixin private SleepOptions sleep = new SleepOptions();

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
    RoomSettings room = options.settings(sleep.read(engine.conf()), engine.conf());
    return workspace -> evaluate(room, workspace);
  }

  /** Runs the policy and the rules on the same arrivals. */
  private Result evaluate(RoomSettings room, Workspace workspace)
      throws IOException, InterruptedException {
    ThermalModel model = room.readModel(workspace);
    StoredPolicy stored = StoredPolicy.read(policy, model, room.model(), workspace);
    TrainedPolicy trained = stored.policy();
    if (trained instanceof SleepAllocator == (room.assumed() == null)) {
      throw new BadInputException(
          (room.assumed() == null
                  ? "the policy in %s was trained with --sleep; add it here too."
                  : "the policy in %s was trained without --sleep. Leave it out here, or run thermal train --sleep.")
              .formatted(workspace.nameOf(policy)));
    }
    Simulation simulation =
        room.simulation(
            model, log -> stored.unseen(log, room.jobs(), workspace), List.of(policy), workspace);
    workspace.progress("thermal evaluate: simulating");
    boolean alike =
        trained.reward().equals(room.reward())
            && trained.cooling().equals(room.cooling())
            && trainedWithForecaster(workspace) == (room.forecaster() != null);
    if (trained instanceof SleepAllocator sleeping) {
      Study study = room.study(simulation, sleeping.mostWaitS(), workspace);
      SleepComparison comparison =
          SleepComparison.run(
              simulation.scenario(), study, sleeping, seed.seed(), seeds, workspace.tasks());
      ThermalCsvs.writeComparison(comparison.chosen(), workspace);
      ThermalCsvs.writeTradeoff(comparison, workspace);
      return simulation.result(
          EvaluateResult.COMMAND,
          EvaluateResult.of(
              comparison.chosen(),
              alike && sleeping.assumed().equals(room.assumed()),
              SleepEvaluation.of(study, comparison)));
    }
    PolicyComparison comparison =
        PolicyComparison.run(
            simulation.scenario(),
            ((Allocator) trained).network(),
            seed.seed(),
            seeds,
            workspace.tasks());
    ThermalCsvs.writeComparison(comparison, workspace);
    return simulation.result(EvaluateResult.COMMAND, EvaluateResult.of(comparison, alike, null));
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
    return Stream.of(List.of(policy), options.inputs(), sleep.inputs())
        .flatMap(List::stream)
        .toList();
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
