package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.report.ThermalChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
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
      description = "Episodes for each policy. Default: ${DEFAULT-VALUE}.")
  private int seeds = 10;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "That of the first episode. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    BadInputException.requireWithin("--seeds", seeds, 1, 100);
    return new EvaluateStage(room.plan(engine.conf()), policy, seeds, seed);
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(policy), room.inputs().stream()).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("thermal evaluate", ThermalChapter::ofEvaluate));
  }
}
