package myrmex.jobs.thermal;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.EngineTasks;
import myrmex.jobs.ingest.DuckTables;
import org.apache.hadoop.fs.LocalFileSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three commands on generated telemetry and jobs. */
class ThermalTest {
  private static final List<Object> SMALL =
      List.of("--racks", 2, "--servers-per-rack", 8, "--largest-job", 48, "--days", 1);
  private static final List<Object> BRIEF = List.of("--rounds", 3, "--episodes", 2, "--steps", 5);
  private static final int FIT_STEPS = 100;
  private static final String AS_JOBS = "-D" + EngineTasks.ALWAYS_JOBS + "=true";

  @TempDir private static Path shared;
  private static Path telemetry;
  private static Path jobs;
  private static Path model;
  private static Path policy;
  private static Path comparison;
  private static Outcome compared;

  @TempDir private Path folder;

  @BeforeAll
  static void learnARoom() {
    telemetry = generated("series", 6000);
    jobs = generated("swf", 300);
    model = shared.resolve("model");
    policy = shared.resolve("policy");
    myrmex("thermal", "fit", "--input", telemetry, "--steps", FIT_STEPS, "--out", model)
        .assertSucceeded();
    inRoom("train", policy, BRIEF).assertSucceeded();
    comparison = shared.resolve("comparison");
    compared = evaluate(comparison);
  }

  private static Path generated(String format, int rows) {
    Path log = shared.resolve(format + "-log");
    myrmex("generate", "--format", format, "--rows", rows, "--out", log).assertSucceeded();
    myrmex("ingest", "--format", format, "--input", log, "--out", shared.resolve(format))
        .assertSucceeded();
    return shared.resolve(format);
  }

  private static Outcome inRoom(String command, Path out, List<Object> options, Object... more) {
    return myrmex(
        Stream.of(
                List.of("thermal", command, "--model", model, "--jobs", jobs, "--out", out),
                SMALL,
                options,
                List.of(more))
            .flatMap(List::stream)
            .toArray());
  }

  private static Outcome evaluate(Path out, Object... more) {
    return inRoom("evaluate", out, List.of("--policy", policy, "--seeds", 2), more);
  }

  @Test
  void fitScoresTheModelBesideLinearFits() throws IOException {
    JsonNode summary = Outcome.summary(model);
    assertThat(summary.at("/mae/cpu_temp_c").asDouble())
        .isPositive()
        .isLessThan(summary.at("/baselines/pooled_linear/cpu_temp_c").asDouble());
    assertThat(summary.at("/mae/power_w").asDouble()).isBetween(0.1, 10.0);
    assertThat(summary.get("synthetic").asBoolean()).isTrue();
    assertThat(Files.readAllLines(model.resolve("servers.csv")))
        .hasSize(1 + summary.get("servers").asInt());
    assertThat(model.resolve("errors.csv"))
        .content()
        .contains("per_server_linear,power_w,load 40 to 60,");
  }

  @Test
  void trainWritesTransitionsAndALearningCurve() throws Exception {
    assertThat(Outcome.text(policy, "/episodes")).isEqualTo("6");
    List<String> curve = Files.readAllLines(policy.resolve("learning-curve.csv"));
    assertThat(curve).hasSize(4);
    try (DuckTables tables = new DuckTables(policy)) {
      assertThat(curve.get(3).split(",", -1)[3])
          .isEqualTo(tables.rows("select count(*) from transitions where role = 0").get(0));
    }
  }

  @Test
  void evaluateComparesEveryPolicyOnOtherDays() throws IOException {
    compared.assertSucceeded();
    assertThat(compared.out())
        .contains("simulated saving", "the best rule", "synthetic")
        .doesNotContain("caution");
    JsonNode policies = Outcome.summary(comparison).get("policies");
    assertThat(policies.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "dqn",
            "round-robin",
            "random",
            "first-fit",
            "coolest-first",
            "fixed-ranking",
            "matched-ranking",
            "reserving-greedy",
            "greedy");
    assertThat(policies)
        .allSatisfy(
            figures -> {
              assertThat(figures.get("mean_wait_s")).isEqualTo(policies.at("/dqn/mean_wait_s"));
              assertThat(figures.get("energy_kwh").asDouble())
                  .isCloseTo(
                      figures.get("it_energy_kwh").asDouble()
                          + figures.get("cooling_energy_kwh").asDouble(),
                      within(1e-9));
            });
    assertThat(Outcome.summary(comparison).at("/lead/reward").asDouble())
        .isCloseTo(
            policies.at("/dqn/reward").asDouble()
                - policies
                    .get(Outcome.text(comparison, "/lead/best_rule"))
                    .get("reward")
                    .asDouble(),
            within(1e-9));
    assertThat(Outcome.summary(comparison).get("job_days"))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(Outcome.summary(policy).get("job_days"));
    for (Map.Entry<String, Integer> rows :
        Map.of("policies", 1, "episodes", 2, "racks", 2, "servers", 16, "room", 24).entrySet()) {
      assertThat(Files.readAllLines(comparison.resolve(rows.getKey() + ".csv")).stream().skip(1))
          .hasSize(9 * rows.getValue())
          .allMatch(row -> row.contains(",simulated,"));
    }
  }

  @Test
  void aForecasterMovesTheUtilisation() throws IOException {
    Path forecaster = folder.resolve("forecaster");
    myrmex(
            "forecast",
            "--input",
            telemetry,
            "--k",
            1,
            "--epochs",
            1,
            "--with",
            "peers",
            "--out",
            forecaster)
        .assertSucceeded();
    inRoom("train", folder.resolve("policy"), BRIEF, "--forecaster", forecaster).assertSucceeded();
    evaluate(folder.resolve("with"), "--forecaster", forecaster).assertSucceeded();

    assertThat(Outcome.text(folder.resolve("with"), "/caution")).contains("--forecaster");
    assertThat(Outcome.text(folder.resolve("with"), "/policies/random/energy_kwh"))
        .isNotEqualTo(Outcome.text(comparison, "/policies/random/energy_kwh"));
    assertThat(Outcome.text(folder.resolve("with"), "/policies/random/load"))
        .isEqualTo(Outcome.text(comparison, "/policies/random/load"));
  }

  /** A file system that cannot save the third round's checkpoint. */
  public static final class FullDisk extends LocalFileSystem {
    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      return !to.getName().equals("3") && super.rename(from, to);
    }
  }

  @Test
  void aResumedTrainingRepeatsNoRoundAndGivesTheSamePolicy() {
    Outcome failed =
        inRoom("train", folder, BRIEF, "-D", "fs.file.impl=" + FullDisk.class.getName());
    assertThat(failed.exitCode()).isEqualTo(1);
    assertThat(failed.err()).contains("kept for --resume");
    inRoom("evaluate", folder.resolve("early"), List.of(), "--policy", folder)
        .assertRefused("holds an unfinished run");
    Outcome resumed = inRoom("train", folder, BRIEF, "--resume");
    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("round 2 of 3 was finished earlier", "round 3 of 3, reward");
    assertThat(folder.resolve("policy.json")).hasSameBinaryContentAs(policy.resolve("policy.json"));
    assertThat(folder.resolve("learning-curve.csv"))
        .hasSameBinaryContentAs(policy.resolve("learning-curve.csv"));
  }

  @Test
  void mapReduceJobsGiveWhatThreadsDo() {
    myrmex(
            "thermal",
            "fit",
            "--input",
            telemetry,
            "--steps",
            FIT_STEPS,
            "--out",
            folder.resolve("model"),
            AS_JOBS)
        .assertSucceeded();
    inRoom("train", folder.resolve("policy"), BRIEF, AS_JOBS).assertSucceeded();
    evaluate(folder.resolve("comparison"), AS_JOBS).assertSucceeded();
    for (String file :
        List.of(
            "model/model.json",
            "model/summary.json",
            "policy/policy.json",
            "policy/learning-curve.csv",
            "comparison/episodes.csv",
            "comparison/summary.json")) {
      assertThat(folder.resolve(file)).hasSameTextualContentAs(shared.resolve(file));
    }
  }

  @Test
  void sinceAndUntilLimitTheTelemetry() throws IOException {
    long until = Outcome.summary(model).get("test_after_s").asLong();
    myrmex("thermal", "fit", "--input", telemetry, "--steps", 1, "--until", until, "--out", folder)
        .assertSucceeded();
    assertThat(Outcome.summary(folder).get("training_points").asInt())
        .isEqualTo(Outcome.summary(model).get("training_points").asInt() * 4 / 5);
    myrmex(
            "thermal",
            "fit",
            "--input",
            telemetry,
            "--since",
            "2999-01-01T00:00",
            "--out",
            folder.resolve("none"))
        .assertRefused("--since", "--until");
  }

  @Test
  void sinceAndUntilLimitTheJobs() throws IOException {
    long since = 86_400 * Outcome.summary(policy).requiredAt("/job_days/0").asLong() + 18 * 3600;
    int logged = Outcome.summary(policy).at("/runs/logged").asInt();
    inRoom("train", folder.resolve("policy"), BRIEF, "--since", since).assertSucceeded();
    evaluate(folder.resolve("comparison"), "--since", since).assertSucceeded();
    for (String result : List.of("policy", "comparison")) {
      assertThat(Outcome.summary(folder.resolve(result)).at("/runs/logged").asInt())
          .isBetween(1, logged - 1);
    }
    evaluate(folder.resolve("none"), "--since", "2999-01-01T00:00")
        .assertRefused("--since", "--until");
  }

  @Test
  void aServerWithAStuckInletIsNotSaidToHaveTooFewPoints() throws IOException {
    List<String> rows =
        new ArrayList<>(List.of("series,time,cpu_pct,power_w,cpu_temp_c,inlet_temp_c"));
    for (int hour = 0; hour < 40; hour++) {
      String readings = ",%d,%d,%d,%d,".formatted(3600 * hour, hour, 100 + hour, 40 + hour);
      rows.add("sound" + readings + (20 + hour % 10));
      rows.add("stuck" + readings + 20);
      if (hour < 5) {
        rows.add("brief" + readings + (20 + hour));
      }
    }
    Path csv = Files.write(folder.resolve("t.csv"), rows);
    myrmex("ingest", "--format", "series", "--input", csv, "--out", folder.resolve("tables"))
        .assertSucceeded();
    assertThat(
            myrmex(
                    "thermal",
                    "fit",
                    "--input",
                    folder.resolve("tables"),
                    "--steps",
                    1,
                    "--out",
                    folder.resolve("out"))
                .out())
        .contains(
            "inlet_temp_c of \"stuck\"",
            "1 with a stuck sensor, such as \"stuck\"",
            "1 with too few points, such as \"brief\"");
  }

  @Test
  void anotherRewardIsUsedAndRemarkedOn() throws IOException {
    Path reward =
        Files.writeString(
            folder.resolve("reward.csv"),
            "setting,value\nper_watt,1\nper_degree,0\nper_hot_spot_pct,0\nhot_spot_c,80\n");
    Path out = folder.resolve("out");
    assertThat(evaluate(out, "--reward", reward).out()).contains("trained with another --reward");
    JsonNode dqn = Outcome.summary(out).at("/policies/dqn");
    assertThat(dqn.get("reward").asDouble())
        .isCloseTo(-1000 * dqn.get("energy_kwh").asDouble() / 24 / 16, within(1e-6));
  }

  @Test
  void missingColumnsAreNamed() throws IOException {
    Path csv =
        Files.writeString(
            folder.resolve("t.csv"),
            "series,time,cpu_pct,watts,cpu_temp_c\na,0,1,2,3\na,300,1,2,3\n");
    myrmex("ingest", "--format", "series", "--input", csv, "--out", folder.resolve("tables"))
        .assertSucceeded();
    myrmex("thermal", "fit", "--input", folder.resolve("tables"), "--out", folder.resolve("out"))
        .assertRefused("lack inlet_temp_c, power_w", "watts");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aCoresColumnSizesTheServersUnlessTheOptionDoes() throws IOException {
    Path csv =
        Files.write(
            folder.resolve("t.csv"),
            Stream.concat(
                    Stream.of("series,time,cpu_pct,power_w,cpu_temp_c,inlet_temp_c,cores"),
                    IntStream.range(0, 40)
                        .mapToObj(
                            i ->
                                "a,%d,%d,%d,%d,20,%d"
                                    .formatted(300 * i, i, 100 + i, 40 + i, 1 + i % 32)))
                .toList());
    myrmex("ingest", "--format", "series", "--input", csv, "--out", folder.resolve("tables"))
        .assertSucceeded();
    myrmex(
            "thermal",
            "fit",
            "--input",
            folder.resolve("tables"),
            "--steps",
            2,
            "--out",
            folder.resolve("model"))
        .assertSucceeded();
    List<Object> train =
        List.of(
            "thermal",
            "train",
            "--model",
            folder.resolve("model"),
            "--jobs",
            jobs,
            "--racks",
            1,
            "--servers-per-rack",
            1,
            "--out",
            folder.resolve("out"));
    myrmex(train.toArray()).assertRefused("the room has 32");
    myrmex(Stream.concat(train.stream(), Stream.of("--cores-per-server=7")).toArray())
        .assertRefused("the room has 7");
  }

  @Test
  void aPolicyOfAnotherModelIsRefused() {
    Path other = folder.resolve("other");
    myrmex("thermal", "fit", "--input", telemetry, "--steps", 2, "--out", other).assertSucceeded();
    myrmex(
            "thermal",
            "evaluate",
            "--model",
            other,
            "--jobs",
            jobs,
            "--policy",
            policy,
            "--out",
            folder.resolve("out"))
        .assertRefused("does not match the model");
  }

  @Test
  void aJobLargerThanTheRoomAndWrongFoldersAreRefused() {
    myrmex(
            "thermal",
            "train",
            "--model",
            model,
            "--jobs",
            jobs,
            "--racks",
            1,
            "--servers-per-rack",
            2,
            "--out",
            folder)
        .assertRefused("the room has 48", "--largest-job 48");
    myrmex("thermal", "train", "--model", model, "--jobs", telemetry, "--out", folder)
        .assertRefused("no job_runs");
    myrmex("thermal", "train", "--model", jobs, "--jobs", jobs, "--out", folder)
        .assertRefused("no model.json", "thermal fit");
    inRoom("evaluate", folder, List.of("--policy", model))
        .assertRefused("no policy.json", "thermal train");
    evaluate(folder, "--load", 60).assertRefused("--load is 60", "0.6");
    myrmex("thermal").assertRefused("subcommand");
  }
}
