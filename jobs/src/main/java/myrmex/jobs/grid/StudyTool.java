package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.core.task.TaskGroup;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import myrmex.grid.study.StudyResults;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.StoredResult;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Section;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.StudySummary;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What the {@code grid} commands share: a scenario, seeded repetitions, their files and a report.
 */
abstract class StudyTool extends StageTool {
  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description =
          "CSV with the columns setting and value, for the settings that differ from the command's file in conf/.")
  private @Nullable Path scenarioFile;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Repetitions, on the seeds from --seed on. Default: ${DEFAULT-VALUE}.")
  private int seeds;

  @Mixin private SeedOption seed = new SeedOption();

  /** Writes a study's section of the report. */
  interface SectionWriter {
    Section write(StudySummary study, StoredResult stored) throws IOException;
  }

  private final String name;
  private final List<Setting> settings;
  private final SectionWriter section;

  StudyTool(String name, List<Setting> settings, int defaultSeeds, SectionWriter section) {
    this.name = name;
    this.settings = settings;
    this.seeds = defaultSeeds;
    this.section = section;
  }

  /** Reads the command's own inputs, and hands its study to {@link #compare}. */
  abstract GridResult run(Scenario scenario, Workspace workspace)
      throws IOException, InterruptedException;

  /** The paths that the command's own options name. */
  Stream<Path> ownInputs() {
    return Stream.empty();
  }

  final long firstSeed() {
    return seed.seed();
  }

  /** Runs the repetitions, and writes their files. */
  final StudySummary compare(Study study, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress(command() + ": simulating");
    StudyResults results =
        StudyResults.of(study, firstSeed(), TaskGroup.of(command(), seeds), workspace.tasks());
    StudyFiles.write(results, workspace);
    return StudySummary.of(
        command(), inputs().stream().map(workspace::nameOf).toList(), settings, results);
  }

  /** Refuses {@code --since} and {@code --until} where they would have no effect. */
  final TimeRange rangeOf(TimeRangeOptions times, boolean readsTables, String tableOptions) {
    if (!readsTables && (isGiven("--since") || isGiven("--until"))) {
      throw new BadInputException(
          "--since and --until limit the tables of " + tableOptions + "; give that too.");
    }
    return times.range();
  }

  @Override
  protected final List<Path> inputs() {
    return Stream.concat(Stream.ofNullable(scenarioFile), ownInputs()).toList();
  }

  @Override
  protected final Stage stage(Engine engine) throws IOException {
    BadInputException.requireWithin("--seeds", seeds, 1, 1000);
    Scenario defaults =
        UserFile.readOrUsual(
            null,
            "grid-" + name + ".csv",
            "--scenario",
            engine.conf(),
            (in, file) -> Scenario.read(in, file, settings));
    Scenario scenario =
        scenarioFile == null
            ? defaults
            : UserFile.read(
                scenarioFile,
                "--scenario",
                engine.conf(),
                (in, file) -> defaults.changedBy(in, file, settings));
    return workspace -> new Reports(chapters()).addOwnTo(run(scenario, workspace), workspace);
  }

  @Override
  public final List<Chapter> chapters() {
    return List.of(
        new Chapter(command(), stored -> section.write(stored.as(StudySummary.class), stored)));
  }

  private String command() {
    return "grid " + name;
  }
}
