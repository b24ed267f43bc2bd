package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** The benchmarks, each of which has a marked place on a page of {@code docs/}. */
enum Part {
  MAIN_JOB,
  INGEST,
  SMALL,
  LARGE,
  LARGE_PEERS,
  MILLION,
  ABLATION,
  FORECAST,
  FORECAST_INPUTS,
  FORECAST_OTHERS,
  THERMAL,
  THERMAL_FORECASTER,
  WORKFLOW,
  GRID_SPEED,
  GRID_DAG,
  GRID_COMPETE,
  GRID_AUCTION,
  GRID_ECONOMY,
  GRID_DISCOVER,
  GRID_DISCOVER_LARGE,
  GRID_QOS,
  PACK,
  PACK_LARGE,
  PACK_BACKTEST;

  /** About how long the part takes if it reuses no run. */
  Duration expected(Bench bench) throws IOException {
    return switch (this) {
      case MAIN_JOB -> MainJob.expected(bench);
      case INGEST -> IngestSpeed.expected(bench);
      case SMALL -> SmallInstances.expected(bench);
      case LARGE -> LargeInstances.expected(bench);
      case LARGE_PEERS -> LargePeers.expected(bench);
      case MILLION -> MillionTasks.expected(bench);
      case ABLATION -> Ablation.expected(bench);
      case FORECAST -> JobCurves.expected(bench);
      case FORECAST_INPUTS -> ForecastInputs.expected(bench);
      case FORECAST_OTHERS -> OtherCurves.expected(bench);
      case THERMAL, THERMAL_FORECASTER -> MachineRoom.expected(bench);
      case WORKFLOW -> RunnerOverhead.expected(bench);
      case GRID_SPEED -> bench.searchTime(15, 1);
      case GRID_DAG -> bench.budget(600);
      case GRID_COMPETE, GRID_AUCTION, GRID_ECONOMY, GRID_DISCOVER, GRID_QOS ->
          Duration.ofMinutes(1);
      case GRID_DISCOVER_LARGE -> bench.budget(90);
      case PACK -> bench.searchTime(10, 12);
      case PACK_LARGE -> bench.searchTime(110, 2);
      case PACK_BACKTEST -> bench.searchTime(700, 1);
    };
  }

  /** The page that holds its table. */
  String page() {
    return switch (this) {
      case GRID_AUCTION, GRID_ECONOMY, GRID_DISCOVER, GRID_QOS -> "docs/grid-sharing.md";
      case PACK_BACKTEST -> "docs/pack.md";
      default -> "docs/benchmarks.md";
    };
  }

  boolean isStudy() {
    return name().startsWith("GRID_") && this != GRID_SPEED;
  }

  /** Returns Markdown. */
  String measure(Bench bench) throws IOException, InterruptedException {
    return switch (this) {
      case MAIN_JOB -> MainJob.measure(bench);
      case INGEST -> IngestSpeed.measure(bench);
      case SMALL -> SmallInstances.measure(bench);
      case LARGE -> LargeInstances.measure(bench);
      case LARGE_PEERS -> LargePeers.measure(bench);
      case MILLION -> MillionTasks.measure(bench);
      case ABLATION -> Ablation.measure(bench);
      case FORECAST -> JobCurves.measure(bench);
      case FORECAST_INPUTS -> ForecastInputs.measure(bench);
      case FORECAST_OTHERS -> OtherCurves.measure(bench);
      case THERMAL -> new MachineRoom(bench).asLogged();
      case THERMAL_FORECASTER -> new MachineRoom(bench).withForecaster();
      case WORKFLOW -> RunnerOverhead.measure(bench);
      case GRID_SPEED -> GridSpeed.measure(bench);
      case GRID_DAG -> Replanning.measure(bench);
      case GRID_COMPETE -> GridDefaults.compete(bench);
      case GRID_AUCTION -> GridDefaults.auction(bench);
      case GRID_ECONOMY -> GridDefaults.economy(bench);
      case GRID_DISCOVER -> GridDefaults.discover(bench);
      case GRID_DISCOVER_LARGE -> GridDefaults.discoverLarge(bench);
      case GRID_QOS -> GridDefaults.qos(bench);
      case PACK -> Packings.beside(bench);
      case PACK_LARGE -> Packings.large(bench);
      case PACK_BACKTEST -> Packings.backtest(bench);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
