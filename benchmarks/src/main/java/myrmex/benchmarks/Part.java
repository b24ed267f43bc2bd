package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import myrmex.benchmarks.cloud.Makespans;
import myrmex.benchmarks.cloud.OtherGoals;
import myrmex.benchmarks.cloud.SharedAblation;
import myrmex.benchmarks.cloud.SharedMillion;
import myrmex.benchmarks.cloud.TaskGraphs;
import myrmex.benchmarks.grid.GridDefaults;
import myrmex.benchmarks.grid.GridSpeed;
import myrmex.benchmarks.grid.Replanning;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.learning.ClusterLoad;
import myrmex.benchmarks.learning.ForecastInputs;
import myrmex.benchmarks.learning.HoursAhead;
import myrmex.benchmarks.learning.JobCurves;
import myrmex.benchmarks.learning.MachineRoom;
import myrmex.benchmarks.learning.OtherCurves;
import myrmex.benchmarks.learning.SleepingRoom;
import myrmex.benchmarks.pack.Containers;
import myrmex.benchmarks.pack.Packings;
import myrmex.benchmarks.pack.PlansAhead;
import myrmex.benchmarks.pack.PublishedPackings;
import myrmex.benchmarks.pipeline.AppendSpeed;
import myrmex.benchmarks.pipeline.IngestSpeed;
import myrmex.benchmarks.pipeline.MainJob;
import myrmex.benchmarks.pipeline.RunnerOverhead;
import myrmex.benchmarks.pipeline.UsageSpeed;
import myrmex.benchmarks.queue.QueuePolicies;
import myrmex.benchmarks.queue.ReplaySpeed;
import myrmex.benchmarks.queue.ReplayedAgainstLogged;
import myrmex.benchmarks.schedule.Ablation;
import myrmex.benchmarks.schedule.Families;
import myrmex.benchmarks.schedule.IdenticalMachines;
import myrmex.benchmarks.schedule.LargeInstances;
import myrmex.benchmarks.schedule.LargePeers;
import myrmex.benchmarks.schedule.MillionTasks;
import myrmex.benchmarks.schedule.SmallInstances;
import myrmex.benchmarks.schedule.Width;

/** The benchmarks, each of which has a marked place on a page of {@code docs/}. */
enum Part {
  MAIN_JOB,
  INGEST,
  APPEND,
  USAGE,
  REPLAY,
  REPLAY_OTHERS,
  REPLAY_ABLATION,
  REPLAY_TRUST,
  REPLAY_SPEED,
  SHARED,
  WORKFLOWS,
  TASK_GRAPHS,
  SHARED_MILLION,
  SHARED_ABLATION,
  RENTAL,
  ARRIVALS,
  SMALL,
  LARGE,
  LARGE_PEERS,
  FAMILIES,
  IDENTICAL,
  MILLION,
  ABLATION,
  WIDTH,
  FORECAST,
  FORECAST_HOURS,
  FORECAST_LOAD,
  FORECAST_INPUTS,
  FORECAST_OTHERS,
  THERMAL,
  THERMAL_FORECASTER,
  THERMAL_SLEEP,
  THERMAL_SLEEP_UNSEEN,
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
  PACK_VECTORPACK,
  PACK_PEAKE,
  PACK_TIANCHI,
  PACK_AHEAD,
  PACK_BACKTEST;

  /** About how long the part takes if it reuses no run, and no search ends early. */
  Duration expected(Bench bench) throws IOException {
    return switch (this) {
      case MAIN_JOB -> MainJob.expected(bench);
      case INGEST -> IngestSpeed.expected(bench);
      case APPEND -> AppendSpeed.expected(bench);
      case USAGE -> UsageSpeed.expected(bench);
      case REPLAY -> Duration.ofSeconds(30 + 30L * bench.seeds());
      case REPLAY_OTHERS -> Duration.ofMinutes(bench.seeds());
      case REPLAY_ABLATION -> Duration.ofMinutes(3L * bench.seeds());
      case REPLAY_TRUST -> Duration.ofMinutes(1);
      case REPLAY_SPEED -> bench.budget(400);
      case SHARED -> Makespans.expectedOfShared(bench);
      case WORKFLOWS -> Makespans.expectedOfWorkflows(bench);
      case TASK_GRAPHS -> TaskGraphs.expected(bench);
      case SHARED_MILLION -> SharedMillion.expected(bench);
      case SHARED_ABLATION -> SharedAblation.expected(bench);
      case RENTAL -> OtherGoals.expectedOfRental(bench);
      case ARRIVALS -> OtherGoals.expectedOfArrivals(bench);
      case SMALL -> SmallInstances.expected(bench);
      case LARGE -> LargeInstances.expected(bench);
      case LARGE_PEERS -> LargePeers.expected(bench);
      case FAMILIES -> Families.expected(bench);
      case IDENTICAL -> IdenticalMachines.expected(bench);
      case WIDTH -> Width.expected(bench);
      case MILLION -> MillionTasks.expected(bench);
      case ABLATION -> Ablation.expected(bench);
      case FORECAST -> JobCurves.expected(bench);
      case FORECAST_HOURS -> HoursAhead.expected(bench);
      case FORECAST_LOAD -> ClusterLoad.expected(bench);
      case FORECAST_INPUTS -> ForecastInputs.expected(bench);
      case FORECAST_OTHERS -> OtherCurves.expected(bench);
      case THERMAL, THERMAL_FORECASTER -> MachineRoom.expected(bench);
      case THERMAL_SLEEP, THERMAL_SLEEP_UNSEEN -> SleepingRoom.expected(bench);
      case WORKFLOW -> RunnerOverhead.expected(bench);
      case GRID_SPEED -> bench.searchTime(15, 1);
      case GRID_DAG -> bench.budget(600);
      case GRID_COMPETE, GRID_AUCTION, GRID_ECONOMY, GRID_DISCOVER, GRID_QOS ->
          Duration.ofMinutes(1);
      case GRID_DISCOVER_LARGE -> bench.budget(90);
      case PACK -> bench.searchTime(10, 12);
      case PACK_LARGE -> bench.searchTime(110, 2);
      case PACK_VECTORPACK -> bench.budget(240);
      case PACK_PEAKE -> bench.budget(60);
      case PACK_TIANCHI -> bench.budget(80).plusMinutes(2);
      case PACK_AHEAD -> bench.searchTime(12, 8);
      case PACK_BACKTEST -> bench.searchTime(120, 1);
    };
  }

  /** The page that holds its table. */
  String page() {
    return switch (this) {
      case GRID_AUCTION, GRID_ECONOMY, GRID_DISCOVER, GRID_QOS -> "docs/grid-sharing.md";
      case PACK_AHEAD, PACK_BACKTEST -> "docs/pack-risk.md";
      default -> "docs/benchmarks.md";
    };
  }

  /** How many runs its figures rest on. A study has confidence intervals, and seeds of its own. */
  String sampling(Bench bench) {
    if (name().startsWith("GRID_") && this != GRID_SPEED) {
      return "Mean ± 95% confidence interval, all simulated";
    }
    String own = sampling(bench.seeds());
    String peers = bench.peerSeeds() + (bench.peerSeeds() == 1 ? " seed" : " seeds");
    return switch (this) {
      case SMALL -> own + " at 0.5 s, and " + peers + " at 10 s";
      case SHARED, WORKFLOWS, LARGE, ABLATION -> own + ", and " + peers + " for each solver";
      case WIDTH -> own + ", and " + peers + " for the two longest runs and each solver";
      case FAMILIES -> "1 seed for the colony, and " + peers + " for each solver";
      case LARGE_PEERS -> sampling(bench.peerSeeds());
      case IDENTICAL,
          TASK_GRAPHS,
          APPEND,
          REPLAY_TRUST,
          REPLAY_SPEED,
          PACK_VECTORPACK,
          PACK_PEAKE,
          PACK_TIANCHI ->
          sampling(1);
      default -> own;
    };
  }

  private static String sampling(int seeds) {
    return seeds == 1 ? "One run of each" : "Mean ± standard deviation over " + seeds + " seeds";
  }

  /** Returns Markdown. */
  String measure(Bench bench) throws IOException, InterruptedException {
    return switch (this) {
      case MAIN_JOB -> MainJob.measure(bench);
      case INGEST -> IngestSpeed.measure(bench);
      case APPEND -> AppendSpeed.measure(bench);
      case USAGE -> UsageSpeed.measure(bench);
      case REPLAY -> QueuePolicies.all(bench);
      case REPLAY_OTHERS -> QueuePolicies.elsewhere(bench);
      case REPLAY_ABLATION -> QueuePolicies.ablation(bench);
      case REPLAY_TRUST -> ReplayedAgainstLogged.measure(bench);
      case REPLAY_SPEED -> ReplaySpeed.measure(bench);
      case SHARED -> Makespans.shared(bench);
      case WORKFLOWS -> Makespans.workflows(bench);
      case TASK_GRAPHS -> TaskGraphs.measure(bench);
      case SHARED_MILLION -> SharedMillion.measure(bench);
      case SHARED_ABLATION -> SharedAblation.measure(bench);
      case RENTAL -> OtherGoals.rental(bench);
      case ARRIVALS -> OtherGoals.arrivals(bench);
      case SMALL -> SmallInstances.measure(bench);
      case LARGE -> LargeInstances.measure(bench);
      case LARGE_PEERS -> LargePeers.measure(bench);
      case FAMILIES -> Families.measure(bench);
      case IDENTICAL -> IdenticalMachines.measure(bench);
      case WIDTH -> Width.measure(bench);
      case MILLION -> MillionTasks.measure(bench);
      case ABLATION -> Ablation.measure(bench);
      case FORECAST -> JobCurves.measure(bench);
      case FORECAST_HOURS -> HoursAhead.measure(bench);
      case FORECAST_LOAD -> ClusterLoad.measure(bench);
      case FORECAST_INPUTS -> ForecastInputs.measure(bench);
      case FORECAST_OTHERS -> OtherCurves.measure(bench);
      case THERMAL -> new MachineRoom(bench).asLogged();
      case THERMAL_FORECASTER -> new MachineRoom(bench).withForecaster();
      case THERMAL_SLEEP -> new SleepingRoom(bench).onTheTorqueMonth();
      case THERMAL_SLEEP_UNSEEN -> new SleepingRoom(bench).onAnotherLog();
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
      case PACK_VECTORPACK -> PublishedPackings.vectorpack(bench);
      case PACK_PEAKE -> PublishedPackings.peake(bench);
      case PACK_TIANCHI -> Containers.measure(bench);
      case PACK_AHEAD -> PlansAhead.replayed(bench);
      case PACK_BACKTEST -> PlansAhead.backtest(bench);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
