package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.colony.packing.Packer;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.gpu.packing.PackKernel;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.schedule.BudgetOptions;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.report.pack.BacktestChapter;
import myrmex.report.pack.BacktestResult;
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
    description = "Places long-running series on the fewest hosts, by their curves.",
    footer = {
      "%nExamples:",
      "  myrmex pack --input tables --metrics cpu_pct,memory_pct --capacity 400,400 --out plan",
      "  myrmex pack --input tables --metrics cpu_pct --capacity 400 --from plan/placement.csv",
      "              --max-moves 50 --out next"
    })
public final class PackTool extends StageTool {
  private static final double USUAL_RISK = 0.05;
  private static final List<Double> USUAL_RISKS = List.of(0.5, 0.35, 0.2, 0.05, 0.01);

  @Mixin private CurveOptions input;

  @Option(
      names = "--metrics",
      split = ",",
      paramLabel = "M",
      description = "The metrics that a host has to hold. Default: the one that cluster takes.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--capacity",
      required = true,
      split = ",",
      paramLabel = "X",
      description = "What one host has of each, in the metric's own unit.")
  private List<String> capacities = new ArrayList<>();

  @Option(
      names = "--hindsight",
      description = "Pack the curves as they are, for loads that are known in advance.")
  private boolean hindsight;

  @Option(
      names = "--forecast",
      paramLabel = "DIR",
      description =
          "Pack the steps after the input's end, by this output of forecast or predict. Give one for each metric.")
  private List<Path> forecasts = new ArrayList<>();

  @Option(
      names = "--risk",
      split = ",",
      paramLabel = "SHARE",
      description =
          "The chance that a series needs more than is planned at any one step, up to 0.5. Default: 0.05; for --backtest a list, 0.5,0.35,0.2,0.05,0.01.")
  private List<Double> risks = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "A running placement to improve: CSV with the columns series and host.")
  private @Nullable Path from;

  @Option(
      names = "--max-moves",
      paramLabel = "N",
      description = "With --from: how many series may change their host.")
  private int mostMoves;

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
      description = "With --backtest: as for forecast. Default: 30.")
  private int epochs = ForecastSettings.DEFAULT_EPOCHS;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: colony.")
  private Packer.Method method = Packer.Method.COLONY;

  @Mixin private BudgetOptions budget = new BudgetOptions();

  @Mixin private SeedOption seed = new SeedOption();

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Where the kernel runs: ${COMPLETION-CANDIDATES}. Default: auto.")
  private Device device = Device.AUTO;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    requireUsage();
    Budget spent = budget.budget(engine, device, PackKernel.TRIAL);
    if (metrics.isEmpty()) {
      require(
          capacities.size() == 1,
          "--capacity gives several sizes; name their metrics with --metrics.");
    }
    Stage stage =
        metrics.isEmpty()
            ? workspace -> stageFor(List.of(usualMetric(workspace)), spent).run(workspace)
            : stageFor(metrics, spent);
    return input.guarding(
        workspace -> new Reports(chapters()).addOwnTo(stage.run(workspace), workspace), "pack");
  }

  private String usualMetric(Workspace workspace) throws IOException {
    CurveTable table = input.curves().open(workspace);
    try {
      return Curves.metric(table, null);
    } catch (NoCurvesException e) {
      throw new BadInputException(
          "the series have %s. Give --metrics with those that a host has to hold."
              .formatted(String.join(", ", table.metrics())),
          e);
    }
  }

  private Stage stageFor(List<String> packed, Budget spent) {
    PackSettings settings =
        new PackSettings(
            input.curves(), HostSize.of(packed, capacities), method, spent, seed.seed(), device);
    return backtest
        ? new BacktestStage(
            settings,
            new Holdout(holdout),
            risks.isEmpty() ? USUAL_RISKS : risks.stream().distinct().toList(),
            epochs)
        : new PackStage(
            settings, forecasts, risks.isEmpty() ? USUAL_RISK : risks.get(0), from, mostMoves);
  }

  private void requireUsage() {
    require((from != null) == isGiven("--max-moves"), "--from and --max-moves go together.");
    require(
        !hindsight || (!backtest && forecasts.isEmpty()),
        "--hindsight packs the curves as they are; leave out --forecast and --backtest.");
    require(mostMoves >= 0, "--max-moves must be at least 0.");
    require(
        !backtest || (from == null && forecasts.isEmpty()),
        "--backtest makes its own plans; leave out --from and --forecast.");
    require(
        backtest || !(isGiven("--holdout") || isGiven("--epochs")),
        "--holdout and --epochs go with --backtest.");
    require(
        backtest || risks.size() <= (forecasts.isEmpty() ? 0 : 1),
        "--risk takes one value with --forecast, or a list with --backtest.");
    require(
        risks.stream().allMatch(risk -> risk >= 1e-6 && risk <= 0.5),
        "--risk must be from 0.000001 to 0.5, such as 0.05 for 5%.");
    require(
        method != Packer.Method.GREEDY || device != Device.GPU,
        "--algorithm greedy runs on the CPU only; leave out --device gpu.");
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }

  @Override
  protected List<Path> inputs() {
    return Stream.of(
            Stream.of(input.curves().ingested()), forecasts.stream(), Stream.ofNullable(from))
        .flatMap(Function.identity())
        .toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter("pack", stored -> PackChapter.of(stored.as(PackResult.class), stored)),
        new Chapter(
            "pack backtest", stored -> BacktestChapter.of(stored.as(BacktestResult.class))));
  }
}
