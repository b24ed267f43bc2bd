package myrmex.report.thermal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.InletEstimate;
import myrmex.learning.thermal.Inspection;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalFit;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code thermal fit}.
 *
 * @param testAfterS the model is scored on the points after this time
 * @param mae of the model, on the readings that passed the screening
 */
public record FitResult(
    List<String> inputs,
    boolean synthetic,
    int servers,
    long racks,
    int trainingPoints,
    long testAfterS,
    ThermalFit.LeftOut leftOut,
    @Nullable List<ThermalFit.StuckSensor> stuckSensors,
    List<String> unlearnedServers,
    String verdict,
    @Nullable String caution,
    Mae mae,
    Mae maeUnscreened,
    Baselines baselines,
    List<ThermalFit.Score> errors,
    long serversNeverIdle,
    long serversNeverFull,
    @Nullable InletEstimate inlet,
    @Nullable Inspection inspection,
    int steps,
    long seed)
    implements Result {
  public static final String COMMAND = "thermal fit";

  private static final int STUCK_SHOWN = 3;

  /** Mean absolute errors. */
  public record Mae(double powerW, double cpuTempC) {
    static Mae of(ThermalFit fit, String method, String readings) {
      return new Mae(
          fit.mae(method, readings, Sensor.POWER_W), fit.mae(method, readings, Sensor.CPU_TEMP_C));
    }

    boolean beats(Mae other) {
      return powerW < other.powerW && cpuTempC < other.cpuTempC;
    }

    String text() {
      return "%.2f W, %.2f C".formatted(powerW, cpuTempC);
    }
  }

  /** The errors of the linear fits. */
  public record Baselines(Mae pooledLinear, Mae perServerLinear, Mae perServerRecent) {
    List<Map.Entry<String, Mae>> byMethod() {
      return List.of(
          Map.entry(ThermalFit.POOLED_LINEAR, pooledLinear),
          Map.entry(ThermalFit.PER_SERVER_LINEAR, perServerLinear),
          Map.entry(ThermalFit.PER_SERVER_RECENT, perServerRecent));
    }
  }

  public static FitResult of(
      String input, boolean synthetic, ThermalFit fit, int steps, long seed) {
    List<ServerModel> servers = fit.model().servers();
    Mae mae = Mae.of(fit, ThermalFit.NETWORK, ThermalFit.KEPT);
    Baselines baselines =
        new Baselines(
            Mae.of(fit, ThermalFit.POOLED_LINEAR, ThermalFit.KEPT),
            Mae.of(fit, ThermalFit.PER_SERVER_LINEAR, ThermalFit.KEPT),
            Mae.of(fit, ThermalFit.PER_SERVER_RECENT, ThermalFit.KEPT));
    List<String> unbeaten =
        baselines.byMethod().stream()
            .filter(line -> !mae.beats(line.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return new FitResult(
        List.of(input),
        synthetic,
        servers.size(),
        servers.stream().map(ServerModel::rack).distinct().count(),
        fit.trainingPoints(),
        fit.lastTrainingTime(),
        fit.leftOut(),
        fit.stuck(),
        fit.unlearned(),
        unbeaten.isEmpty()
            ? "the network beats every line"
            : "the network does not beat " + String.join(" or ", unbeaten) + " in both",
        fit.trainingShare() < 0.5 || fit.trainingShare() > 0.95
            ? "the first 80%% of the time span holds %.0f%% of the points; does a row have a wrong time?"
                .formatted(100 * fit.trainingShare())
            : null,
        mae,
        Mae.of(fit, ThermalFit.NETWORK, ThermalFit.UNSCREENED),
        baselines,
        fit.scores(),
        servers.stream().filter(server -> server.extrapolatesAt(0)).count(),
        servers.stream().filter(server -> server.extrapolatesAt(1)).count(),
        fit.findings().inlet(),
        fit.findings().inspection(),
        steps,
        seed);
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("servers", "%,d in %s".formatted(servers, Words.count(racks, "rack")))
        .row("training points", trainingPoints)
        .row(
            "left out",
            "gaps %,d, blank %,d, impossible %,d, stuck %,d"
                .formatted(leftOut.gaps(), leftOut.blank(), leftOut.impossible(), leftOut.stuck()));
    describeFaults(table, Objects.requireNonNullElse(stuckSensors, List.of()));
    table
        .row("mean absolute error", "on the last 20% of the time span, from load and inlet alone")
        .row("  " + ThermalFit.NETWORK, mae.text());
    baselines.byMethod().forEach(line -> table.row("  " + line.getKey(), line.getValue().text()));
    table
        .row("verdict", verdict)
        .row("caution", caution)
        .row(
            "extrapolates",
            "near idle for %,d servers, and near full load for %,d; see servers.csv"
                .formatted(serversNeverIdle, serversNeverFull));
    if (inlet != null) {
      describeInlet(table, inlet);
    }
    if (inspection != null) {
      table.row(
          "to inspect",
          inspection.suspects().isEmpty()
              ? "no server"
              : Words.count(inspection.servers().size(), "server") + "; thermal advise lists them");
    }
  }

  private static void describeInlet(ConsoleTable table, InletEstimate inlet) {
    table
        .row("1 C at the inlet adds", inlet.effect().inWords())
        .row("  assumed, since", inlet.whyAssumed());
    InletEstimate.Slopes slopes = inlet.slopes();
    if (slopes != null) {
      table.row(
          "  in the telemetry",
          "%.2f W, %.2f C, with standard errors of %.2f W, %.2f C, over a swing of %.1f C"
              .formatted(
                  slopes.perC().powerW(),
                  slopes.perC().tempC(),
                  slopes.standardError().powerW(),
                  slopes.standardError().tempC(),
                  slopes.swingC()));
    }
  }

  private void describeFaults(ConsoleTable table, List<ThermalFit.StuckSensor> stuck) {
    if (!stuck.isEmpty()) {
      int more = stuck.size() - STUCK_SHOWN;
      table.row(
          "stuck sensors",
          stuck.stream()
                  .limit(STUCK_SHOWN)
                  .map(one -> one.sensor() + " of " + BadInputException.quote(one.server()))
                  .collect(Collectors.joining(", "))
              + (more > 0 ? " and %,d more, listed in summary.json".formatted(more) : ""));
    }
    // More telemetry does not help a server whose sensor is stuck, so the two causes are told
    // apart.
    Set<String> faulty =
        stuck.stream().map(ThermalFit.StuckSensor::server).collect(Collectors.toSet());
    describeUnlearned(table, "a stuck sensor", faulty::contains);
    describeUnlearned(table, "too few points", server -> !faulty.contains(server));
  }

  private void describeUnlearned(ConsoleTable table, String cause, Predicate<String> hasCause) {
    List<String> names = unlearnedServers.stream().filter(hasCause).toList();
    if (!names.isEmpty()) {
      table.row(
          "not learned",
          "%,d with %s, such as %s"
              .formatted(names.size(), cause, BadInputException.quote(names.get(0))));
    }
  }
}
