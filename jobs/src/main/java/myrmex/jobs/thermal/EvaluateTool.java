package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.thermal.EvaluateResult;
import myrmex.report.thermal.ThermalChapter;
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

  @Mixin private RoomOptions room = new RoomOptions();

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
    return new EvaluateStage(room.settings(engine.conf()), policy, seeds, seed.seed());
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(policy), room.inputs().stream()).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            EvaluateResult.COMMAND,
            stored -> ThermalChapter.ofEvaluate(stored.as(EvaluateResult.class), stored)));
  }
}
