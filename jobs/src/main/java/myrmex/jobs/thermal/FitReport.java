package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.thermal.Heat;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.Server;
import myrmex.learning.thermal.ThermalFit;

/** What {@code thermal fit} tells of its model. */
record FitReport(ThermalFit fit) {
  private static final int STUCK_SHOWN = 3;

  void writeFiles(Workspace workspace) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "errors.csv", List.of("method", "metric", "readings", "points", "mae"))) {
      fit.scores()
          .forEach(
              score ->
                  csv.row(
                      score.method(),
                      score.metric(),
                      score.readings(),
                      score.points(),
                      score.mae()));
    }
    try (CsvOutput csv =
        workspace.createCsv(
            "servers.csv",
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
                "full_cpu_temp_c"))) {
      for (Server server : fit.model().servers()) {
        Heat idle = fit.model().settled(server, 0, 0.5);
        Heat full = fit.model().settled(server, 1, 0.5);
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

  Summary addTo(Summary summary) {
    List<Server> servers = fit.model().servers();
    long racks = servers.stream().map(Server::rack).distinct().count();
    long neverIdle = servers.stream().filter(server -> server.extrapolatesAt(0)).count();
    long neverFull = servers.stream().filter(server -> server.extrapolatesAt(1)).count();
    summary
        .put("servers", servers.size())
        .put("racks", racks)
        .show(
            "servers",
            "%,d in %,d %s".formatted(servers.size(), racks, racks == 1 ? "rack" : "racks"))
        .put("training_points", fit.trainingPoints())
        .show("training points", fit.trainingPoints())
        .put("test_after_s", fit.lastKnownTime())
        .put("left_out", fit.leftOut())
        .show(
            "left out",
            fit.leftOut().entrySet().stream()
                .map(count -> "%s %,d".formatted(count.getKey(), count.getValue()))
                .collect(Collectors.joining(", ")))
        .put("stuck_sensors", fit.stuck())
        .put("unlearned_servers", fit.unlearned());
    if (!fit.stuck().isEmpty()) {
      summary.show(
          "stuck sensors",
          fit.stuck().stream()
                  .limit(STUCK_SHOWN)
                  .map(stuck -> stuck.sensor() + " of " + BadInputException.quote(stuck.server()))
                  .collect(Collectors.joining(", "))
              + (fit.stuck().size() > STUCK_SHOWN
                  ? " and %,d more, listed in summary.json"
                      .formatted(fit.stuck().size() - STUCK_SHOWN)
                  : ""));
    }
    if (!fit.unlearned().isEmpty()) {
      summary.show(
          "not learned",
          "%,d with too few points, such as %s"
              .formatted(fit.unlearned().size(), BadInputException.quote(fit.unlearned().get(0))));
    }
    Map<String, Map<String, Double>> baselines = new LinkedHashMap<>();
    summary.show(
        "mean absolute error", "on the last 20% of the time span, from load and inlet alone");
    for (String method : fit.scores().stream().map(ThermalFit.Score::method).distinct().toList()) {
      Map<String, Double> errors = fit.mae(method, ThermalFit.KEPT);
      baselines.put(method, errors);
      summary.show(
          "  " + method,
          "%.2f W, %.2f C"
              .formatted(
                  errors.get(Sensor.POWER_W.toString()), errors.get(Sensor.CPU_TEMP_C.toString())));
    }
    Map<String, Double> own = Objects.requireNonNull(baselines.remove(ThermalFit.NETWORK));
    List<String> better =
        baselines.entrySet().stream()
            .filter(
                line ->
                    line.getValue().entrySet().stream()
                        .anyMatch(
                            error -> error.getValue() <= own.getOrDefault(error.getKey(), 0.0)))
            .map(Map.Entry::getKey)
            .toList();
    summary.remark(
        "verdict",
        better.isEmpty()
            ? "the network beats every line"
            : "the network does not beat " + String.join(" or ", better) + " in both");
    if (fit.knownShare() < 0.5 || fit.knownShare() > 0.95) {
      summary.remark(
          "caution",
          "the first 80%% of the time span holds %.0f%% of the points; does a row have a wrong time?"
              .formatted(100 * fit.knownShare()));
    }
    return summary
        .put("mae", fit.mae(ThermalFit.NETWORK, ThermalFit.KEPT))
        .put("mae_unscreened", fit.mae(ThermalFit.NETWORK, ThermalFit.UNSCREENED))
        .put("baselines", baselines)
        .put("errors", fit.scores())
        .put("servers_never_idle", neverIdle)
        .put("servers_never_full", neverFull)
        .show(
            "extrapolates",
            "near idle for %,d servers, and near full load for %,d; see servers.csv"
                .formatted(neverIdle, neverFull));
  }
}
