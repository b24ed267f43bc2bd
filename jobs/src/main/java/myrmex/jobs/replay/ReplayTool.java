package myrmex.jobs.replay;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.ShareConverter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeConverter;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.queue.study.ClusterSize;
import myrmex.queue.study.Percentage;
import myrmex.queue.study.Question;
import myrmex.queue.study.Target;
import myrmex.report.replay.ReplayChapter;
import myrmex.report.replay.ReplayResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code replay} command. */
@Command(
    name = "replay",
    description = "Tells what a job log's waits would be with other cores, or another scheduler.",
    footer = {"%nExample:", "  myrmex replay --input tables --cores own,+10%%,+25%% --out replay"})
public final class ReplayTool extends StageTool {
  private static final double LEAST_LOAD = 0.1;
  private static final double MOST_LOAD = 10;

  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote for a Slurm, PBS or SWF log.")
  private Path input;

  @Option(
      names = "--cores",
      split = ",",
      paramLabel = "N",
      description = "The sizes to try, such as 4096, +512, +10%%, -20%% or own. Default: own.")
  private List<String> sizes = new ArrayList<>();

  @Option(
      names = "--own-cores",
      paramLabel = "N",
      description = "How many cores the cluster had. Default: auto, which infers it from the log.")
  private String ownCores = "auto";

  @Mixin private PolicyOptions policies = new PolicyOptions();

  @Option(
      names = "--plain",
      description =
          "Replay on one pool of cores, without the rules that the log gives evidence for.")
  private boolean plain;

  @Option(
      names = "--load",
      paramLabel = "X",
      description = "Let the jobs arrive X times as fast: 1.2, +20%%, -20%% or 120%%. Default: 1.")
  private String load = "1";

  @Option(
      names = "--target-wait",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "Find the fewest cores that keep a quantile of the waits within this, such as 4h or 04:00:00.")
  private @Nullable Duration targetWait;

  @Option(
      names = "--quantile",
      paramLabel = "Q",
      converter = ShareConverter.class,
      description = "That quantile. Default: ${DEFAULT-VALUE}.")
  private double quantile = 0.95;

  @Option(
      names = "--quick",
      description = "Without --policy, leave out those that are slow on a long log, as run does.")
  private boolean quick;

  @Option(
      names = "--skip-without-jobs",
      description =
          "If no job can be replayed, succeed with the reason in the summary, as run does.")
  private boolean skipWithoutJobs;

  @Option(
      names = {"--anonymise", "--anonymize"},
      description = "Replace the names of users, as usage does.")
  private boolean anonymise;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Override
  protected Stage stage(Engine engine) throws IOException {
    Question question =
        new Question(
            sizes.isEmpty()
                ? List.of(ClusterSize.OWN)
                : sizes.stream().map(ClusterSize::parse).toList(),
            policies.choices(engine.conf()),
            quick,
            plain,
            load(),
            target(),
            policies.colony());
    Stage replay =
        new ReplayStage(
            input,
            times.range(),
            LogOptions.of("--own-cores", ownCores, anonymise),
            question,
            skipWithoutJobs);
    return workspace -> new Reports(chapters()).addOwnTo(replay.run(workspace), workspace);
  }

  private double load() {
    double factor =
        Percentage.factorOf("--load", load)
            .orElse(load.matches("\\d*\\.?\\d+") ? Double.parseDouble(load) : Double.NaN);
    if (!(factor >= LEAST_LOAD && factor <= MOST_LOAD)) {
      throw new BadInputException(
          "--load is %s; give a factor from 0.1 to 10, such as 1.2, or a change, such as +20%% or -20%%."
              .formatted(BadInputException.quote(load)));
    }
    return factor;
  }

  private @Nullable Target target() {
    if (!(quantile > 0 && quantile <= 1)) {
      throw new BadInputException(
          "--quantile is %s; give a share above 0 and up to 1, such as 0.95 or 95%%."
              .formatted(quantile));
    }
    if (targetWait == null && isGiven("--quantile")) {
      throw new BadInputException("--quantile is that of --target-wait; give both, or neither.");
    }
    return targetWait == null ? null : new Target(targetWait.toMillis() / 1e3, quantile);
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(input), policies.inputs().stream()).toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            ReplayResult.COMMAND,
            stored -> ReplayChapter.of(stored.as(ReplayResult.class), stored)));
  }
}
