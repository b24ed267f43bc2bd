package myrmex.benchmarks.learning;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;
import myrmex.learning.allocator.TrainingSettings;

/** The thermal commands on real telemetry and real jobs, as whole processes. */
public final class MachineRoom {
  private static final String HEAP = "1g";
  private static final int FIT_STEPS = 3000;
  private static final int FORECAST_EPOCHS = 5;

  /** A guess, for each seed. */
  private static final int SECONDS = 420;

  private final Bench bench;
  private final Path telemetry;
  private final Path jobs;
  private final List<Run> fits = new ArrayList<>();
  private final List<Run> trainings = new ArrayList<>();
  private final List<Run> evaluations = new ArrayList<>();

  public MachineRoom(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    this.telemetry = Forecasts.ingest(bench, "series", bench.data("telemetry"));
    this.jobs = Forecasts.ingest(bench, "pbs", bench.data("pbs/torque-month"));
  }

  public static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS, 1);
  }

  public String asLogged() throws IOException, InterruptedException {
    run(List.of());
    return String.join(
        "\n",
        errors(),
        policies(),
        costs(),
        PlacementTime.measure(fits.get(0).folder(), trainings.get(0).folder()));
  }

  public String withForecaster() throws IOException, InterruptedException {
    Run forecaster =
        bench.myrmex(
            HEAP,
            "forecast",
            "--input",
            telemetry,
            "--k",
            2,
            "--epochs",
            bench.scaled(FORECAST_EPOCHS));
    run(List.of("--forecaster", forecaster.folder()));
    return String.join("\n", policies(), costs());
  }

  private void run(List<Object> options) throws IOException, InterruptedException {
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      Run fit =
          bench.myrmex(
              HEAP,
              "thermal",
              "fit",
              "--input",
              telemetry,
              "--steps",
              bench.scaled(FIT_STEPS),
              "--seed",
              seed);
      List<Object> room =
          Stream.concat(
                  Stream.of("--model", fit.folder(), "--jobs", jobs, "--load", 0.6),
                  options.stream())
              .toList();
      Run training =
          thermal(
              room,
              "train",
              "--rounds",
              bench.scaled(TrainingSettings.DEFAULT.rounds()),
              "--seed",
              seed);
      fits.add(fit);
      trainings.add(training);
      evaluations.add(
          thermal(room, "evaluate", "--policy", training.folder(), "--seed", 100 * seed));
    }
  }

  private Run thermal(List<Object> room, Object... words) throws IOException, InterruptedException {
    return bench.myrmex(
        HEAP, Stream.of(List.of("thermal"), List.of(words), room).flatMap(List::stream).toArray());
  }

  private String errors() {
    Table table =
        new Table(
            "Mean absolute error on the last 20% of the time span",
            "Power, W", "CPU temperature, °C");
    for (List<String> row :
        List.of(
            List.of("The network", "/mae"),
            List.of("The network, on stuck and impossible readings too", "/mae_unscreened"),
            List.of("A line for each server", "/baselines/per_server_linear"),
            List.of("One line for all servers", "/baselines/pooled_linear"),
            List.of(
                "A line for each server, fitted as the network is",
                "/baselines/per_server_recent"))) {
      table.row(
          row.get(0),
          Table.number(2, Run.figures(fits, row.get(1) + "/power_w")),
          Table.number(2, Run.figures(fits, row.get(1) + "/cpu_temp_c")));
    }
    return table.toString();
  }

  private String policies() {
    Table table =
        new Table(
            "Policy, simulated",
            "Reward",
            "Behind `dqn`",
            "IT, kWh",
            "Cooling, kWh",
            "Busy servers, °C",
            "Peak, °C",
            "Hot-spot hours",
            "Jobs finished",
            "Wait, s");
    double[] dqn = Run.figures(evaluations, "/policies/dqn/reward");
    for (Map.Entry<String, JsonNode> policy :
        evaluations.get(0).summary().get("policies").properties()) {
      Function<String, double[]> column =
          key -> Run.figures(evaluations, "/policies/" + policy.getKey() + "/" + key);
      BiFunction<Integer, String, String> mean =
          (decimals, key) -> Table.number(decimals, Table.mean(column.apply(key)));
      double[] reward = column.apply("reward");
      table.row(
          "`" + policy.getKey() + "`",
          mean.apply(2, "reward"),
          Table.number(
              2, IntStream.range(0, dqn.length).mapToDouble(i -> dqn[i] - reward[i]).toArray()),
          mean.apply(0, "it_energy_kwh"),
          mean.apply(0, "cooling_energy_kwh"),
          mean.apply(2, "mean_busy_temp_c"),
          mean.apply(1, "peak_temp_c"),
          mean.apply(0, "hot_spot_hours"),
          mean.apply(0, "jobs_finished"),
          mean.apply(0, "mean_wait_s"));
    }
    return table
        + "\n`dqn` is ahead of its run's best rule in %.0f of %.0f episodes.\n"
            .formatted(
                Arrays.stream(Run.figures(evaluations, "/lead/seeds_won")).sum(),
                Arrays.stream(Run.figures(evaluations, "/seeds")).sum());
  }

  private String costs() {
    Table table = new Table("Command", "Whole process", "Peak resident memory");
    for (List<Run> runs : List.of(fits, trainings, evaluations)) {
      table.row(
          "`" + runs.get(0).summary().get("command").asText() + "`",
          Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()),
          Table.gigabytes(runs.stream().mapToDouble(Run::peakBytes).toArray()));
    }
    return table.toString();
  }
}
