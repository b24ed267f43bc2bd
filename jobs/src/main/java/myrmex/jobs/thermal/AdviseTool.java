package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.ShareConverter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.UserFile;
import myrmex.learning.advice.Scheduler;
import myrmex.learning.advice.SlurmNodeReader;
import myrmex.learning.advice.Tiers;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.thermal.ServerRanking;
import myrmex.report.thermal.AdviseChapter;
import myrmex.report.thermal.AdviseResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal advise} command. */
@Command(
    name = "advise",
    description =
        "Writes node weights and power-saving settings for Slurm, or priorities for PBS, and names the servers to inspect. It changes nothing on a cluster.",
    footer = {"%nExample:", "  myrmex thermal advise --model room --for slurm --out advice"})
public final class AdviseTool extends StageTool {
  private static final int MOST_WATTS_PER_DEGREE = 1000;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The output of thermal fit.")
  private Path model;

  @Option(
      names = "--for",
      required = true,
      paramLabel = "SCHEDULER",
      description = "slurm, or pbs for OpenPBS and PBS Professional.")
  private Scheduler scheduler;

  @Option(
      names = "--nodes",
      paramLabel = "FILE",
      description =
          "The file with the site's NodeName lines, such as slurm.conf. nodes.conf then keeps each node's fields.")
  private @Nullable Path nodes;

  @Option(
      names = "--tiers",
      paramLabel = "N",
      description = "How many distinct weights the servers get. Default: ${DEFAULT-VALUE}.")
  private int tiers = Tiers.DEFAULT;

  @Option(
      names = "--watts-per-degree",
      paramLabel = "W",
      description =
          "What a degree of CPU temperature counts as in the ranking. Default: ${DEFAULT-VALUE}.")
  private double wattsPerDegree = ServerRanking.DEFAULT_WATTS_PER_DEGREE;

  @Option(
      names = "--load",
      converter = ShareConverter.class,
      paramLabel = "SHARE",
      description =
          "The share of the room that is busy in the simulation. Default: ${DEFAULT-VALUE}.")
  private double load = 0.6;

  @Option(
      names = "--reward",
      paramLabel = "FILE",
      description = "The reward's weights, for hot_spot_c. Default: those of conf/reward.csv.")
  private @Nullable Path reward;

  @Mixin private AdviseJobsOptions replay = new AdviseJobsOptions();

  @Override
  protected Stage stage(Engine engine) throws IOException {
    BadInputException.requireWithin("--tiers", tiers, 1, Tiers.MOST);
    if (!(wattsPerDegree >= 0 && wattsPerDegree <= MOST_WATTS_PER_DEGREE)) {
      throw new BadInputException(
          "--watts-per-degree is %s; it must be from 0 to %d."
              .formatted(wattsPerDegree, MOST_WATTS_PER_DEGREE));
    }
    if (load < 0.01 || load > 1) {
      throw new BadInputException(
          "--load is " + load + "; it must be from 0.01 to 1, such as 0.6 for 60% of the room.");
    }
    if (nodes != null && scheduler != Scheduler.SLURM) {
      throw new BadInputException("--nodes goes only with --for slurm; qmgr needs no definitions.");
    }
    return new AdviseStage(
        model,
        scheduler,
        nodes == null
            ? List.of()
            : UserFile.read(nodes, "--nodes", engine.conf(), SlurmNodeReader::read),
        tiers,
        wattsPerDegree,
        load,
        UserFile.readOrUsual(reward, "reward.csv", "--reward", engine.conf(), RewardWeights::read),
        replay.read(engine.conf()));
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(
            Stream.of(model, nodes, reward).filter(Objects::nonNull), replay.inputs().stream())
        .toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            AdviseResult.COMMAND,
            stored -> AdviseChapter.of(stored.as(AdviseResult.class), stored)));
  }
}
