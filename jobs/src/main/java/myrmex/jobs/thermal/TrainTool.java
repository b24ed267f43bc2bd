package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.report.ThermalChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.learning.allocator.Curriculum;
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
      description = "Each is one MapReduce job. Default: ${DEFAULT-VALUE}.")
  private int rounds = Curriculum.USUAL.rounds();

  @Option(
      names = "--episodes",
      paramLabel = "N",
      description = "In each round, side by side. Default: ${DEFAULT-VALUE}.")
  private int episodes = Curriculum.USUAL.episodes();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Of the optimiser, in each round. Default: ${DEFAULT-VALUE}.")
  private int steps = Curriculum.USUAL.steps();

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = Curriculum.USUAL.seed();

  @Override
  protected Stage stage(Engine engine) throws IOException {
    return new TrainStage(room.plan(engine.conf()), new Curriculum(rounds, episodes, steps, seed));
  }

  @Override
  protected List<Path> inputs() {
    return room.inputs();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("thermal train", ThermalChapter::ofTrain));
  }
}
