package myrmex.jobs.thermal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeConverter;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.sleep.Study;
import myrmex.report.thermal.ThermalChapter;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal train} command. */
@Command(
    name = "train",
    description =
        "Trains a deep Q-network to place jobs in a simulated room, and with --sleep to run its servers and cooling too.",
    footer = {
      "%nExample:",
      "  myrmex thermal train --model room --jobs tables --load 0.6 --out policy"
    })
public final class TrainTool extends StageTool {
  @Mixin private RoomOptions room = new RoomOptions();

  @Mixin private SleepOptions sleep = new SleepOptions();

  @Option(
      names = "--max-wait",
      converter = TimeConverter.class,
      paramLabel = "TIME",
      description =
          "With --sleep, how much longer than under round-robin a job may wait, on average. Default: 60s.")
  private @Nullable Duration mostWait;

  @Option(names = "--no-plans", description = "With --sleep, do not start from the colony's plans.")
  private boolean withoutPlans;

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
    sleep.requireSleepIf(mostWait != null, "--max-wait");
    sleep.requireSleepIf(withoutPlans, "--no-plans");
    RoomSettings settings = room.settings(sleep.read(engine.conf()), engine.conf());
    TrainingSettings training = new TrainingSettings(rounds, episodes, steps, seed.seed());
    return settings.assumed() == null
        ? new TrainStage(settings, training)
        : new SleepTrainStage(settings, training, Study.mostWaitS(mostWait), !withoutPlans);
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(room.inputs().stream(), sleep.inputs().stream()).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            TrainResult.COMMAND,
            stored -> ThermalChapter.ofTrain(stored.as(TrainResult.class), stored)));
  }
}
