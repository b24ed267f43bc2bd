package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.report.thermal.ThermalChapter;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal train} command. */
@Command(
    name = "train",
    description = "Trains a deep Q-network to place jobs in a simulated room.",
    footer = {
      "%nExample:",
      "  myrmex thermal train --model room --jobs tables --load 0.6 --out policy"
    })
public final class TrainTool extends StageTool {
  @Mixin private RoomOptions room = new RoomOptions();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Each runs its episodes, and then learns from them. Default: ${DEFAULT-VALUE}.")
  private int rounds = TrainingSettings.DEFAULT.rounds();

  @Option(
      names = "--episodes",
      paramLabel = "N",
      description = "In each round, side by side. Default: ${DEFAULT-VALUE}.")
  private int episodes = TrainingSettings.DEFAULT.episodes();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Of the optimiser, in each round. Default: ${DEFAULT-VALUE}.")
  private int steps = TrainingSettings.DEFAULT.steps();

  @Mixin private SeedOption seed = new SeedOption();

  @Override
  protected Stage stage(Engine engine) throws IOException {
    return new TrainStage(
        room.settings(engine.conf()), new TrainingSettings(rounds, episodes, steps, seed.seed()));
  }

  @Override
  protected List<Path> inputs() {
    return room.inputs();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            TrainResult.COMMAND,
            stored -> ThermalChapter.ofTrain(stored.as(TrainResult.class), stored)));
  }
}
