package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.learning.comparison.Estimate;
import myrmex.learning.comparison.Sensitivity;
import myrmex.learning.comparison.SleepComparison;
import myrmex.learning.comparison.Tradeoff;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Metric;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.ServerState;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalFit;
import myrmex.learning.thermal.ThermalState;

/** The CSV files of fit, train and evaluate. */
final class ThermalCsvs {
  private static final List<String> STATE =
      List.of("cpu_pct", "free_cores_pct", "power_w", "cpu_temp_c");

  private ThermalCsvs() {}

  static void writeFit(ThermalFit fit, Workspace workspace) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "errors.csv", List.of("method", "metric", "readings", "points", "mae"))) {
      for (ThermalFit.Score score : fit.scores()) {
        csv.row(score.method(), score.metric(), score.readings(), score.points(), score.mae());
      }
    }
    List<String> header =
        List.of(
            "server",
            "rack",
            "points",
            "least_cpu_pct",
            "most_cpu_pct",
            "inlet_temp_c",
            "idle_power_w",
            "full_power_w",
            "idle_cpu_temp_c",
            "full_cpu_temp_c");
    try (CsvOutput csv = workspace.createCsv("servers.csv", header)) {
      for (ServerModel server : fit.model().servers()) {
        ThermalState idle = fit.model().steadyState(server, 0, 0.5);
        ThermalState full = fit.model().steadyState(server, 1, 0.5);
        csv.row(
            server.name(),
            server.rack(),
            server.points(),
            100 * server.leastLoad(),
            100 * server.mostLoad(),
            server.inletC(),
            idle.powerW(),
            full.powerW(),
            idle.tempC(),
            full.tempC());
      }
    }
  }

  static void writeLearningCurve(
      List<TrainingState.Point> curve,
      TrainingSettings settings,
      IntToDoubleFunction exploration,
      Workspace workspace)
      throws IOException {
    List<String> header =
        List.of(
            "round",
            "episodes",
            "exploration",
            "replayed_transitions",
            "loss",
            "exploring_reward",
            "reward");
    try (CsvOutput csv = workspace.createCsv("learning-curve.csv", header)) {
      for (int round = 0; round < curve.size(); round++) {
        TrainingState.Point point = curve.get(round);
        csv.row(
            round + 1,
            (round + 1) * settings.episodes(),
            exploration.applyAsDouble(round),
            point.transitions(),
            point.loss(),
            point.exploringReward(),
            point.reward());
      }
    }
  }

  static void writeComparison(PolicyComparison comparison, Workspace workspace) throws IOException {
    Scenario scenario = comparison.scenario();
    RoomSize size = scenario.size();
    List<String> metrics =
        comparison.means(PolicyComparison.DQN).keySet().stream().map(Metric::toString).toList();
    try (CsvOutput means = byPolicy(workspace, "policies.csv", List.of(), metrics);
        CsvOutput episodes = byPolicy(workspace, "episodes.csv", List.of("seed"), metrics);
        CsvOutput servers =
            byPolicy(workspace, "servers.csv", List.of("rack", "server", "learned_from"), STATE);
        CsvOutput racks = byPolicy(workspace, "racks.csv", List.of("rack"), STATE);
        CsvOutput room = byPolicy(workspace, "room.csv", List.of("hour"), STATE)) {
      for (String policy : comparison.policies()) {
        row(means, policy, List.of(), comparison.means(policy).values());
        for (PolicyComparison.Trial trial : comparison.trials()) {
          row(episodes, policy, List.of(trial.seed()), trial.of(policy).metrics().values());
        }
        EpisodeResult first = comparison.trials().get(0).of(policy);
        states(
            servers,
            policy,
            first.servers(),
            1,
            server -> List.of(size.rackOf(server), server, scenario.serverAt(server).name()));
        states(racks, policy, first.racks(size), size.serversPerRack(), List::of);
        states(room, policy, first.hours(), size.servers(), hour -> List.of(hour + 1));
      }
    }
  }

  static void writeTradeoff(SleepComparison comparison, Workspace workspace) throws IOException {
    List<String> figures =
        Stream.of("saving_pct", "over_agent_pct", "added_wait_s")
            .flatMap(name -> Stream.of(name, name + "_low", name + "_high"))
            .toList();
    try (CsvOutput csv =
        byPolicy(workspace, "curve.csv", List.of("setting", "chosen", "hot_spot_hours"), figures)) {
      for (Tradeoff.Point point : comparison.curve()) {
        List<Object> cells =
            new ArrayList<>(List.of(point.setting(), point.chosen(), point.hotSpotHours()));
        for (Estimate figure :
            List.of(point.savingPct(), point.overAgentPct(), point.addedWaitS())) {
          cells.addAll(
              List.of(
                  figure.value(),
                  Objects.<Object>requireNonNullElse(figure.low(), ""),
                  Objects.<Object>requireNonNullElse(figure.high(), "")));
        }
        row(csv, point.policy(), cells, List.of());
      }
    }
    try (CsvOutput csv =
        byPolicy(
            workspace,
            "sensitivity.csv",
            List.of("figure", "usual", "value"),
            List.of("saving_pct", "added_wait_s"))) {
      for (Sensitivity varied : comparison.sensitivity()) {
        List<Object> keys = List.of(varied.figure(), varied.usual(), varied.value());
        row(
            csv,
            PolicyComparison.DQN,
            keys,
            List.of(varied.dqnSavingPct(), varied.dqnAddedWaitS()));
        row(
            csv,
            comparison.equalWait().bestRule(),
            keys,
            List.of(varied.ruleSavingPct(), varied.ruleAddedWaitS()));
      }
    }
  }

  private static CsvOutput byPolicy(
      Workspace workspace, String file, List<String> keys, List<String> values) throws IOException {
    return workspace.createCsv(
        file, Stream.of(List.of("policy", "basis"), keys, values).flatMap(List::stream).toList());
  }

  /** Each state is the mean of this many servers, whose power is summed. */
  private static void states(
      CsvOutput csv,
      String policy,
      List<ServerState> states,
      int servers,
      IntFunction<List<Object>> keys) {
    for (int i = 0; i < states.size(); i++) {
      ServerState state = states.get(i);
      row(
          csv,
          policy,
          keys.apply(i),
          List.of(100 * state.load(), 100 * state.free(), servers * state.powerW(), state.tempC()));
    }
  }

  private static void row(
      CsvOutput csv, String policy, List<Object> keys, Collection<Double> values) {
    csv.row(
        Stream.of(List.of(policy, "simulated"), keys, values)
            .flatMap(Collection::stream)
            .toArray());
  }
}
