package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.jobs.curves.CurveFilter;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.learning.Holdout;
import myrmex.report.pack.BacktestChapter;
import myrmex.report.pack.BacktestResult;
import myrmex.report.pack.CheckChapter;
import myrmex.report.pack.CheckResult;
import myrmex.report.pack.PackChapter;
import myrmex.report.pack.PackResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code pack} command. */
@Command(
    name = "pack",
    description =
        "Places long-running series on the fewest or cheapest hosts that hold their loads to come.",
    footer = {
      "%nExamples:",
      "  myrmex pack --input tables --metrics cpu_pct,memory_pct --capacity 400,400 --out plan",
      "  myrmex pack --input tables --hosts hosts.csv --vms vms.csv --from now.csv --out next",
      "  myrmex pack --input tables --hosts hosts.csv --check now.csv --out score"
    })
public final class PackTool extends StageTool {
  @Option(
      names = "--input",
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with a series table.")
  private @Nullable Path input;

  @Mixin private CurveFilter filter;

  @Mixin private EstateOptions estate;

  @Mixin private RiskOptions risk;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "A running placement to improve: CSV with the columns series and host.")
  private @Nullable Path from;

  @Option(
      names = "--max-moves",
      paramLabel = "N",
      description = "With --from: how many migrations there may be. Default: no limit.")
  private @Nullable Integer mostMoves;

  @Option(
      names = "--check",
      paramLabel = "PLACEMENT",
      description =
          "In place of a plan: replay the loads on this placement, and name its hosts at risk.")
  private @Nullable Path check;

  @Option(
      names = "--backtest",
      description =
          "In place of a placement: plan from the earlier part alone, and replay the later part.")
  private boolean backtest;

  @Option(
      names = "--holdout",
      paramLabel = "SHARE",
      description = "With --backtest: the later part's share of the time. Default: 0.2.")
  private double holdout = ForecastSettings.DEFAULT_HOLDOUT;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "With --backtest: as for forecast. Default: 10.")
  private int epochs = ForecastSettings.DEFAULT_EPOCHS;

  @Mixin private SearchOptions search;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    requireUsage();
    PackFiles files = estate.files(input == null ? null : filter.curvesIn(input));
    Stage stage =
        check != null
            ? new CheckStage(files, check, estate.spare(), search.seed())
            : plan(files, engine);
    Stage reported = workspace -> new Reports(chapters()).addOwnTo(stage.run(workspace), workspace);
    return input == null ? reported : filter.guarding(reported, "pack", input);
  }

  private Stage plan(PackFiles files, Engine engine) throws IOException {
    SearchSettings settings = search.settings(engine);
    return backtest
        ? new BacktestStage(
            files,
            Objects.requireNonNull(files.curves()),
            settings,
            new Holdout(holdout),
            risk.overloads(),
            epochs)
        : new PackStage(files, settings, risk.aim(), from, mostMoves, estate.spare());
  }

  private void requireUsage() {
    require(from != null || mostMoves == null, "--max-moves goes with --from.");
    if (input == null) {
      refuse(
          "needs the curves of --input",
          "--overload",
          "--ahead",
          "--forecast",
          "--backtest",
          "--kind",
          "--since",
          "--until");
    }
    if (backtest) {
      refuse(
          "does not go with --backtest, which plans for hosts of one --capacity",
          "--hosts",
          "--vms",
          "--spare");
    }
    if (check != null) {
      refuse(
          "makes a plan, and --check only scores one",
          "--from",
          "--forecast",
          "--backtest",
          "--overload",
          "--ahead");
    }
    if (isGiven("--hindsight")) {
      refuse(
          "does not go with --hindsight, which packs the curves as they are",
          "--overload",
          "--ahead",
          "--forecast",
          "--backtest");
    }
    if (isGiven("--forecast")) {
      refuse("does not go with --forecast, which sets the time", "--ahead");
    }
    require(mostMoves == null || mostMoves >= 0, "--max-moves must be at least 0.");
    if (backtest) {
      refuse(
          "does not go with --backtest, which makes its own plans",
          "--from",
          "--forecast",
          "--ahead");
    }
    require(
        backtest || !(isGiven("--holdout") || isGiven("--epochs")),
        "--holdout and --epochs go with --backtest.");
  }

  private void refuse(String reason, String... options) {
    for (String option : options) {
      require(!isGiven(option), option + " " + reason + ".");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }

  @Override
  protected List<Path> inputs() {
    return Stream.of(
            PackFiles.present(input),
            risk.forecasts(),
            PackFiles.present(from, check),
            estate.inputs())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter("pack", stored -> PackChapter.of(stored.as(PackResult.class), stored)),
        new Chapter("pack check", stored -> CheckChapter.of(stored.as(CheckResult.class), stored)),
        new Chapter(
            "pack backtest", stored -> BacktestChapter.of(stored.as(BacktestResult.class))));
  }
}
