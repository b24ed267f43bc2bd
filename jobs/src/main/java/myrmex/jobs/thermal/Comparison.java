package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Figure;
import myrmex.learning.room.Level;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** What {@code thermal evaluate} tells of its episodes. */
record Comparison(Scenario scenario, List<TrialMapper.Trial> trials) {
  private static final String DQN = TrialMapper.DQN;
  private static final List<String> LEVEL =
      List.of("cpu_pct", "free_cores_pct", "power_w", "cpu_temp_c");

  /**
   * How far the network's reward is above that of the best rule, on the same arrivals.
   *
   * @param standardError of the mean over the seeds; null for one seed
   */
  record Lead(String bestRule, double reward, @Nullable Double standardError, long seedsWon) {
    String standing() {
      if (reward <= 0) {
        return "does not beat";
      }
      return standardError != null && reward > 2 * standardError
          ? "is ahead of"
          : "is not clearly ahead of";
    }
  }

  /** The best first. */
  private List<String> policies() {
    return trials.get(0).episodes().keySet().stream()
        .sorted(Comparator.comparingDouble(policy -> -mean(policy, Figure.REWARD)))
        .toList();
  }

  private double mean(String policy, Figure figure) {
    return trials.stream()
        .mapToDouble(trial -> trial.of(policy).get(figure))
        .average()
        .orElseThrow();
  }

  void writeFiles(Workspace workspace) throws IOException {
    List<String> figures = Arrays.stream(Figure.values()).map(Figure::toString).toList();
    RoomSize size = scenario.size();
    try (CsvOutput means =
            workspace.createCsv("policies.csv", joined(List.of("policy", "basis"), figures));
        CsvOutput episodes =
            workspace.createCsv(
                "episodes.csv", joined(List.of("policy", "basis", "seed"), figures));
        CsvOutput servers =
            workspace.createCsv(
                "servers.csv",
                joined(List.of("policy", "basis", "rack", "server", "learned_from"), LEVEL));
        CsvOutput racks =
            workspace.createCsv("racks.csv", joined(List.of("policy", "basis", "rack"), LEVEL));
        CsvOutput room =
            workspace.createCsv("room.csv", joined(List.of("policy", "basis", "hour"), LEVEL))) {
      for (String policy : policies()) {
        row(means, policy, List.of(), figures(figure -> mean(policy, figure)).values());
        trials.forEach(
            trial ->
                row(
                    episodes,
                    policy,
                    List.of(trial.seed()),
                    figures(trial.of(policy)::get).values()));
        EpisodeResult first = trials.get(0).of(policy);
        levels(
            servers,
            policy,
            first.servers(),
            1,
            server -> List.of(size.rackOf(server), server, scenario.serverAt(server).name()));
        levels(racks, policy, first.racks(size), size.serversPerRack(), List::of);
        levels(room, policy, first.hours(), size.servers(), hour -> List.of(hour + 1));
      }
    }
  }

  /** Power is summed over the servers of a level. */
  private static void levels(
      CsvOutput csv,
      String policy,
      List<Level> levels,
      int servers,
      IntFunction<List<Object>> keys) {
    for (int i = 0; i < levels.size(); i++) {
      Level level = levels.get(i);
      row(
          csv,
          policy,
          keys.apply(i),
          List.of(100 * level.load(), 100 * level.free(), servers * level.powerW(), level.tempC()));
    }
  }

  private static void row(
      CsvOutput csv, String policy, List<Object> keys, Collection<Double> values) {
    csv.row(
        Stream.of(List.of(policy, "simulated"), keys, values)
            .flatMap(Collection::stream)
            .toArray());
  }

  private static List<String> joined(List<String> keys, List<String> values) {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  private static Map<String, Double> figures(ToDoubleFunction<Figure> value) {
    Map<String, Double> figures = new LinkedHashMap<>();
    Arrays.stream(Figure.values())
        .forEach(figure -> figures.put(figure.toString(), value.applyAsDouble(figure)));
    return figures;
  }

  Summary addTo(Summary summary) {
    Map<String, Map<String, Double>> means = new LinkedHashMap<>();
    summary.show(
        "mean of " + trials.size(),
        "   reward         kWh  busy C  peak C  hot hours  finished  wait s");
    for (String policy : policies()) {
      means.put(policy, figures(figure -> mean(policy, figure)));
      summary.show(
          "  " + policy,
          "%9.3f %,11.1f %7.2f %7.2f %,10.1f %,9.0f %,7.0f"
              .formatted(
                  Stream.of(
                          Figure.REWARD,
                          Figure.ENERGY_KWH,
                          Figure.MEAN_BUSY_TEMP_C,
                          Figure.PEAK_TEMP_C,
                          Figure.HOT_SPOT_HOURS,
                          Figure.JOBS_FINISHED,
                          Figure.MEAN_WAIT_S)
                      .map(figure -> mean(policy, figure))
                      .toArray()));
    }
    String plain = Rule.ROUND_ROBIN.toString();
    double energyPct = 100 * (1 - mean(DQN, Figure.ENERGY_KWH) / mean(plain, Figure.ENERGY_KWH));
    double degrees = mean(plain, Figure.MEAN_BUSY_TEMP_C) - mean(DQN, Figure.MEAN_BUSY_TEMP_C);
    Lead lead = lead();
    summary.show(
        "cores held",
        "%.1f%% on average, for %.1f%% asked"
            .formatted(100 * mean(DQN, Figure.LOAD), 100 * scenario.load()));
    return summary
        .put("policies", means)
        .put("lead", lead)
        .remark(
            "verdict",
            "dqn %s the best rule, %s: %+.3f reward%s, ahead on %d of %d seeds"
                .formatted(
                    lead.standing(),
                    lead.bestRule(),
                    lead.reward(),
                    lead.standardError() == null
                        ? ""
                        : " (standard error %.3f)".formatted(lead.standardError()),
                    lead.seedsWon(),
                    trials.size()))
        .put(
            "simulated_saving",
            new TreeMap<>(
                Map.of("against", plain, "energy_pct", energyPct, "mean_busy_temp_c", degrees)))
        .show(
            "simulated saving",
            "%.1f%% of energy and %.2f C, against round-robin".formatted(energyPct, degrees));
  }

  private Lead lead() {
    String rule =
        policies().stream().filter(policy -> !policy.equals(DQN)).findFirst().orElseThrow();
    double[] leads =
        trials.stream()
            .mapToDouble(
                trial -> trial.of(DQN).get(Figure.REWARD) - trial.of(rule).get(Figure.REWARD))
            .toArray();
    return new Lead(
        rule,
        StatUtils.mean(leads),
        leads.length == 1 ? null : Math.sqrt(StatUtils.variance(leads) / leads.length),
        Arrays.stream(leads).filter(lead -> lead > 0).count());
  }
}
