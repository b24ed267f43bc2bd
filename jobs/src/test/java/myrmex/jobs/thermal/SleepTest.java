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
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.EngineTasks;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for a room that sleeps, on generated telemetry and jobs. */
class SleepTest {
  private static final List<Object> SMALL =
      List.of(
          "--racks", 2, "--servers-per-rack", 8, "--largest-job", 48, "--load", 0.3, "--days", 3);
  private static final List<Object> BRIEF =
      List.of("--sleep", "--rounds", 3, "--episodes", 1, "--steps", 5);

  @TempDir private static Path shared;
  private static Path jobs;
  private static Path model;
  private static Path policy;
  private static Path comparison;
  private static Outcome compared;

  @TempDir private Path folder;

  @BeforeAll
  static void train() {
    jobs = generated("swf", 600);
    model = shared.resolve("model");
    policy = shared.resolve("policy");
    comparison = shared.resolve("comparison");
    myrmex("thermal", "fit", "--input", generated("series", 6000), "--steps", 100, "--out", model)
        .assertSucceeded();
    inRoom("train", policy, BRIEF).assertSucceeded();
    compared = inRoom("evaluate", comparison, List.of("--sleep", "--policy", policy, "--seeds", 2));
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

  @Test
  void evaluateSetsTheAgentAndTheRulesBesideARoomThatIsAlwaysOn() throws IOException {
    compared.assertSucceeded();
    assertThat(compared.out())
        .contains("simulated saving", "(assumed)", "at equal wait", "hindsight")
        .doesNotContain("caution");
    JsonNode summary = Outcome.summary(comparison);
    JsonNode policies = summary.get("policies");
    assertThat(policies.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "dqn", "round-robin", "idle-timeout", "spare-pool", "forecast-pool");
    assertThat(policies.at("/round-robin/awake_share").asDouble()).isEqualTo(1);
    assertThat(summary.at("/simulated_saving/energy_pct").asDouble()).isGreaterThan(5);
    assertThat(policies.at("/dqn/added_wait_s").asDouble())
        .isCloseTo(
            policies.at("/dqn/mean_wait_s").asDouble()
                - policies.at("/round-robin/mean_wait_s").asDouble(),
            within(1e-6));
    assertThat(summary.at("/sleep/curve/0/added_wait_s/value").asDouble())
        .isCloseTo(policies.at("/dqn/added_wait_s").asDouble(), within(1e-6));
    assertThat(summary.at("/sleep/room/assumed/supply_c_per_hour").asDouble()).isEqualTo(5);
    assertThat(summary.get("job_days"))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(Outcome.summary(policy).get("job_days"));
    assertThat(Files.readAllLines(comparison.resolve("curve.csv")))
        .hasSize(1 + summary.at("/sleep/curve").size());
  }

  @Test
  void theSavingFallsIfASleepingServerDrawsMore() throws IOException {
    List<Double> savings =
        Files.readAllLines(comparison.resolve("sensitivity.csv")).stream()
            .filter(row -> row.startsWith("dqn,simulated,asleep_w,"))
            .map(row -> Double.valueOf(row.split(",", -1)[5]))
            .toList();
    assertThat(savings).hasSize(2);
    assertThat(savings.get(1)).isLessThan(savings.get(0));
  }

  @Test
  void aResumedTrainingOnMapReduceJobsGivesTheSamePolicy() {
    Outcome failed =
        inRoom(
            "train", folder, BRIEF, "-D", "fs.file.impl=" + ThermalTest.FullDisk.class.getName());
    assertThat(failed.exitCode()).isEqualTo(1);
    Outcome resumed =
        inRoom("train", folder, BRIEF, "--resume", "-D" + EngineTasks.ALWAYS_JOBS + "=true");
    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("round 3 of 3").doesNotContain("round 2 of 3");
    assertThat(folder.resolve("policy.json")).hasSameBinaryContentAs(policy.resolve("policy.json"));
  }

  @Test
  void theServersHaveTheSizeOfTheLogsNodesUnlessTheRoomIsAlwaysOn() throws IOException {
    List<String> rows =
        new ArrayList<>(List.of("JobID|User|Submit|Start|End|NNodes|AllocCPUS|State"));
    for (int day = 1; day <= 6; day++) {
      String times = "|2024-03-0%1$dT08:00:00|2024-03-0%1$dT08:00:00|2024-03-0%1$dT".formatted(day);
      rows.add(day + "1|a" + times + "20:00:00|2|32|COMPLETED");
      rows.add(day + "2|a" + times + "08:10:00|2|4|COMPLETED");
      rows.add(day + "3|a" + times + "08:20:00|2|4|COMPLETED");
      rows.add(day + "4|a" + times + "23:00:00|1|30|COMPLETED");
    }
    Path log = folder.resolve("log");
    myrmex(
            "ingest",
            "--format",
            "slurm",
            "--input",
            Files.write(folder.resolve("sacct.txt"), rows),
            "--out",
            log)
        .assertSucceeded();
    for (boolean sleep : new boolean[] {true, false}) {
      Path out = folder.resolve("policy-" + sleep);
      myrmex(
              "thermal",
              "train",
              "--model",
              model,
              "--jobs",
              log,
              "--sleep=" + sleep,
              "--racks",
              1,
              "--servers-per-rack",
              8,
              "--days",
              1,
              "--rounds",
              1,
              "--episodes",
              1,
              "--steps",
              1,
              "--out",
              out)
          .assertSucceeded();
      assertThat(Outcome.text(out, "/room/cores_per_server")).isEqualTo(sleep ? "16" : "24");
    }
  }

  @Test
  void optionsAndPoliciesOfTheOtherKindOfRoomAreRefused() {
    inRoom("train", folder.resolve("a"), List.of("--max-wait", "1m"))
        .assertRefused("--max-wait", "add --sleep");
    inRoom("train", folder.resolve("b"), BRIEF, "--max-wait", "2d").assertRefused("from 1s to 1d");
    inRoom("evaluate", folder.resolve("c"), List.of("--policy", policy))
        .assertRefused("trained with --sleep");
    Path alwaysOn = folder.resolve("always-on");
    inRoom("train", alwaysOn, BRIEF.subList(1, BRIEF.size())).assertSucceeded();
    inRoom("evaluate", folder.resolve("d"), List.of("--sleep", "--policy", alwaysOn))
        .assertRefused("trained without --sleep");
    myrmex(
            "thermal",
            "advise",
            "--model",
            model,
            "--for",
            "slurm",
            "--policy",
            policy,
            "--out",
            folder.resolve("e"))
        .assertRefused("add --jobs");
  }

  @Test
  void adviseWritesTheTimeoutThatItSimulatedAndTheReportShowsIt() throws IOException {
    Path advice = folder.resolve("advice");
    Outcome advised =
        myrmex(
            "thermal",
            "advise",
            "--model",
            model,
            "--for",
            "slurm",
            "--jobs",
            jobs,
            "--policy",
            policy,
            "--load",
            0.3,
            "--max-wait",
            "10m",
            "--out",
            advice);
    advised.assertSucceeded();
    assertThat(advised.out()).contains("these settings", "the agent", "simulated saving");
    JsonNode saving = Outcome.summary(advice).at("/with_jobs/saving");
    assertThat(Files.readAllLines(advice.resolve("nodes.conf")))
        .contains("SuspendTime=" + saving.get("suspend_time_s"));
    assertThat(saving.at("/advised/simulated_saving_pct").asDouble()).isGreaterThan(5);

    Path page = comparison.resolve("report.html");
    myrmex("report", comparison).assertSucceeded();
    assertThat(page)
        .content()
        .contains("Simulated saving against added wait", "if one figure were different");
    myrmex("report", advice).assertSucceeded();
    assertThat(advice.resolve("report.html")).content().contains("their simulated saving is");
  }

  @Test
  void placePrintsHostsWithEnoughFreeCores() throws IOException {
    List<String> names =
        Files.readAllLines(model.resolve("servers.csv")).stream()
            .skip(1)
            .map(row -> row.split(",", -1)[0])
            .toList();
    Path now =
        Files.write(
            folder.resolve("now.csv"),
            List.of(
                "server,free_cores,state",
                names.get(0) + ",0,",
                names.get(1) + ",6,",
                names.get(2) + ",24,asleep"));
    List<Object> place =
        List.of(
            "thermal", "place", "--model", model, "--policy", policy, "--servers", now, "--cores");
    Outcome placed = myrmex(Stream.concat(place.stream(), Stream.of(30)).toArray());
    placed.assertSucceeded();
    assertThat(placed.out().lines()).containsExactly(names.get(2) + " 24", names.get(1) + " 6");
    myrmex(Stream.concat(place.stream(), Stream.of(31)).toArray()).assertRefused("30 free");
  }
}
