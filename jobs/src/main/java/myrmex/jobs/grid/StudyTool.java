package myrmex.jobs.grid;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * What the {@code grid} commands share: a scenario, seeded repetitions, and their tables and
 * report.
 */
abstract class StudyTool<S extends Study> extends StageTool {
  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description =
          "CSV with the columns setting and value, for the settings that differ from the command's file in conf/.")
  private @Nullable Path scenario;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Repetitions, each a map task. Default: ${DEFAULT-VALUE}.")
  private int seeds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "That of the first repetition. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  private final String name;
  private final List<Setting> settings;

  StudyTool(String name, List<Setting> settings, int usualSeeds) {
    this.name = name;
    this.settings = settings;
    this.seeds = usualSeeds;
  }

  /**
   * Reads the command's own inputs, and says in the summary what they were and whether they are
   * synthetic.
   */
  abstract S study(Scenario scenario, Workspace workspace, Summary summary)
      throws IOException, InterruptedException;

  /** The paths that {@link #study} reads; null for one that was not given. */
  abstract Stream<@Nullable Path> ownInputs();

  /** Adds what the command tells besides the tables. */
  void addDetails(S study, long firstSeed, Workspace workspace, Summary summary)
      throws IOException {}

  @Override
  protected final List<Path> inputs() {
    return Stream.concat(Stream.ofNullable(scenario), ownInputs())
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  protected final Stage stage(Engine engine) throws IOException {
    BadInputException.requireWithin("--seeds", seeds, 1, 1000);
    Scenario usual =
        UserFile.readOrUsual(
            null,
            "grid-" + name + ".csv",
            "--scenario",
            engine.conf(),
            (in, file) -> Scenario.read(in, file, settings));
    Scenario chosen =
        scenario == null
            ? usual
            : UserFile.read(
                scenario,
                "--scenario",
                engine.conf(),
                (in, file) -> usual.changedBy(in, file, settings));
    return workspace -> compare(chosen, workspace);
  }

  private Summary compare(Scenario chosen, Workspace workspace)
      throws IOException, InterruptedException {
    String command = "grid " + name;
    Map<String, Object> values = new LinkedHashMap<>();
    settings.forEach(
        setting ->
            values.put(
                setting.name(),
                setting.mostValues() > 1 ? chosen.list(setting) : chosen.list(setting).get(0)));
    Summary summary =
        new Summary(command)
            .put("inputs", inputs().stream().map(workspace::nameOf).toList())
            .put("settings", values)
            .put("seed", seed)
            .put("seeds", seeds)
            .put("simulated", true);
    S study = study(chosen, workspace, summary);
    StudyResults results =
        new StudyResults(study, RepetitionMapper.run(command, study, seed, seeds, workspace));
    addDetails(study, seed, workspace, summary);
    results.writeFiles(workspace);
    results.addTo(summary);
    return new Reports(chapters()).addOwnTo(summary, workspace);
  }
}
