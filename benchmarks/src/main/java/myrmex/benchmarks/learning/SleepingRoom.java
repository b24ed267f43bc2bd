package myrmex.benchmarks.learning;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;
import myrmex.learning.allocator.TrainingSettings;

/**
 * The thermal commands with {@code --sleep}, on real telemetry and real jobs, as whole processes.
 */
public final class SleepingRoom {
  private static final String HEAP = "1g";
  private static final double LOAD = 0.6;
  private static final int FIT_STEPS = 3000;
  private static final int ANSWERS = 10;
  private static final List<String> POLICIES =
      List.of("dqn", "forecast-pool", "spare-pool", "idle-timeout", "hindsight");

  /** A guess, for each seed. */
  private static final int SECONDS = 600;

  private final Bench bench;
  private final Path telemetry;

  public SleepingRoom(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    this.telemetry = Forecasts.ingest(bench, "series", bench.data("telemetry"));
  }

  public static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS, 1);
  }

  public String onTheTorqueMonth() throws IOException, InterruptedException {
    Path jobs = Forecasts.ingest(bench, "pbs", bench.data("pbs/torque-month"));
    SleepAblation ablation = new SleepAblation(jobs, LOAD);
    List<Run> fits = new ArrayList<>();
    List<Run> trainings = new ArrayList<>();
    List<Run> evaluations = new ArrayList<>();
    List<Run> advice = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      Run fit = fit(seed);
      Run training = train(fit, jobs, seed);
      fits.add(fit);
      trainings.add(training);
      evaluations.add(evaluate(fit, jobs, training, seed));
      advice.add(thermal(fit, jobs, "advise", "--for", "slurm", "--policy", training.folder()));
    }
    ablation.add(
        fits.get(0).folder(),
        trainings.get(0).folder(),
        train(fits.get(0), jobs, 1, "--no-plans").folder(),
        1);
    Table times = new Table("Command", "Whole process");
    for (List<Run> runs : List.of(trainings, evaluations, advice)) {
      times.row(
          "`" + runs.get(0).summary().get("command").asText() + "`",
          Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()));
    }
    times.row(
        "`thermal place`, for 96 cores",
        Table.number(2, answerSeconds(fits.get(0), trainings.get(0))) + " s");
    return String.join(
        "\n",
        policies(evaluations),
        advice(advice),
        ablation.toString(),
        sensitivity(evaluations),
        times.toString());
  }

  /** A log that nothing was tuned on, in a room of its own size. */
  public String onAnotherLog() throws IOException, InterruptedException {
    Path jobs = Forecasts.ingest(bench, "swf", bench.data("queues/SDSC-BLUE-2000-4.2-cln.swf.gz"));
    Object[] room = {"--racks", 2, "--cores-per-server", 8};
    List<Run> evaluations = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      Run fit = fit(seed);
      evaluations.add(evaluate(fit, jobs, train(fit, jobs, seed, room), seed, room));
    }
    return policies(evaluations);
  }

  private Run fit(int seed) throws IOException, InterruptedException {
    return bench.myrmex(
        HEAP,
        "thermal",
        "fit",
        "--input",
        telemetry,
        "--steps",
        bench.scaled(FIT_STEPS),
        "--seed",
        seed);
  }

  private Run train(Run fit, Path jobs, int seed, Object... more)
      throws IOException, InterruptedException {
    Stream<Object> words =
        Stream.of(
            "train",
            "--sleep",
            "--rounds",
            bench.scaled(TrainingSettings.DEFAULT.rounds()),
            "--seed",
            seed);
    return thermal(fit, jobs, Stream.concat(words, Stream.of(more)).toArray());
  }

  private Run evaluate(Run fit, Path jobs, Run training, int seed, Object... more)
      throws IOException, InterruptedException {
    Stream<Object> words =
        Stream.of("evaluate", "--sleep", "--policy", training.folder(), "--seed", 100 * seed);
    return thermal(fit, jobs, Stream.concat(words, Stream.of(more)).toArray());
  }

  private Run thermal(Run fit, Path jobs, Object... words)
      throws IOException, InterruptedException {
    return bench.myrmex(
        HEAP,
        Stream.of(
                List.of("thermal"),
                List.of(words),
                List.of("--model", fit.folder(), "--jobs", jobs, "--load", LOAD))
            .flatMap(List::stream)
            .toArray());
  }

  private static double[] onCurve(List<Run> evaluations, String policy, String pointer) {
    return evaluations.stream()
        .flatMap(run -> rows(run.summary().at("/sleep/curve")))
        .filter(
            point ->
                point.get("policy").asText().equals(policy)
                    && (point.get("chosen").asBoolean() || policy.equals("hindsight")))
        .mapToDouble(point -> point.at(pointer).asDouble())
        .toArray();
  }

  private static Stream<JsonNode> rows(JsonNode array) {
    return IntStream.range(0, array.size()).mapToObj(array::get);
  }

  private static String policies(List<Run> evaluations) {
    Table table =
        new Table(
            "Policy, simulated",
            "Saving, %",
            "Its 95% interval",
            "Added wait, s",
            "Hot-spot hours");
    for (String policy : POLICIES) {
      Function<String, double[]> figure = pointer -> onCurve(evaluations, policy, pointer);
      table.row(
          "`" + policy + "`",
          Table.number(2, figure.apply("/saving_pct/value")),
          "%.0f to %.0f"
              .formatted(
                  Table.mean(figure.apply("/saving_pct/low")),
                  Table.mean(figure.apply("/saving_pct/high"))),
          Table.number(0, figure.apply("/added_wait_s/value")),
          Table.number(0, figure.apply("/hot_spot_hours")));
    }
    table.row(
        "`round-robin`",
        "0",
        "",
        "0",
        Table.number(0, Run.figures(evaluations, "/sleep/baseline_hot_spot_hours")));
    Table seeds =
        new Table(
            "Seed",
            "`dqn` saves, %",
            "Added wait, s",
            "Best rule",
            "Less energy than it at equal wait, %",
            "Its 95% interval",
            "Recommended");
    for (int seed = 0; seed < evaluations.size(); seed++) {
      JsonNode sleep = evaluations.get(seed).summary().get("sleep");
      JsonNode lead = sleep.at("/equal_wait/saving_pct");
      seeds.row(
          Integer.toString(seed + 1),
          Table.number(2, onCurve(evaluations, "dqn", "/saving_pct/value")[seed]),
          Table.number(0, onCurve(evaluations, "dqn", "/added_wait_s/value")[seed]),
          "`" + sleep.at("/equal_wait/best_rule").asText() + "`",
          Table.number(2, lead.get("value").asDouble()),
          "%.1f to %.1f".formatted(lead.path("low").asDouble(), lead.path("high").asDouble()),
          "`" + sleep.get("recommended").asText() + "`");
    }
    return table + "\n" + seeds;
  }

  private static String advice(List<Run> runs) {
    Table table =
        new Table(
            "`thermal advise --for slurm`, simulated on the learned servers",
            "Saving, %",
            "Added wait, s",
            "Hot-spot hours");
    for (List<String> row :
        List.of(
            List.of("The written settings", "advised"),
            List.of("The agent", "agent"),
            List.of("`round-robin`", "round_robin"))) {
      Function<String, double[]> figure =
          key -> Run.figures(runs, "/with_jobs/saving/" + row.get(1) + "/" + key);
      table.row(
          row.get(0),
          Table.number(1, figure.apply("simulated_saving_pct")),
          Table.number(0, figure.apply("added_wait_s")),
          Table.number(0, figure.apply("hot_spot_hours")));
    }
    return table.toString();
  }

  /** Of the first seed. After the unchanged row, each figure has one below and one above. */
  private static String sensitivity(List<Run> evaluations) {
    List<JsonNode> rows = rows(evaluations.get(0).summary().at("/sleep/sensitivity")).toList();
    double usual = rows.get(0).get("dqn_saving_pct").asDouble();
    Function<JsonNode, String> change =
        row -> "%+.1f".formatted(row.get("dqn_saving_pct").asDouble() - usual);
    Function<JsonNode, String> value = row -> "%.3g".formatted(row.get("value").asDouble());
    Table table =
        new Table("Figure", "Lower", "The agent's simulated saving, points", "Higher", "The same");
    for (int low = 1; low + 1 < rows.size(); low += 2) {
      table.row(
          "`" + rows.get(low).get("figure").asText() + "`",
          value.apply(rows.get(low)),
          change.apply(rows.get(low)),
          value.apply(rows.get(low + 1)),
          change.apply(rows.get(low + 1)));
    }
    return table.toString();
  }

  /** With a third of the servers full, a third idle and a third asleep. */
  private double[] answerSeconds(Run fit, Run training) throws IOException, InterruptedException {
    List<String> servers = Files.readAllLines(fit.folder().resolve("servers.csv"));
    String all = "," + training.summary().at("/room/cores_per_server");
    List<String> states = List.of(",0,awake", all + ",awake", all + ",asleep");
    Path now =
        Files.write(
            training.folder().resolve("now.csv"),
            IntStream.range(0, servers.size())
                .mapToObj(
                    i ->
                        i == 0
                            ? "server,free_cores,state"
                            : servers.get(i).split(",", -1)[0] + states.get(i % states.size()))
                .toList());
    double[] seconds = new double[ANSWERS];
    for (int answer = 0; answer < ANSWERS; answer++) {
      seconds[answer] =
          bench.secondsOf(
              "thermal",
              "place",
              "--model",
              fit.folder(),
              "--policy",
              training.folder(),
              "--servers",
              now,
              "--cores",
              96);
    }
    return seconds;
  }
}
