package myrmex.jobs;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunToolTest {
  /**
   * Job 7's tasks finish after 100, 60 and 40 s. Job 8's ran before the trace, failed, and run on.
   */
  private static final String EVENTS =
      """
      0,,8,0,1,1,u,0,0,0.1,0.1,0,0
      600000000,,7,0,1,1,u,0,0,0.5,0.1,0,0
      600000000,,7,1,1,1,u,0,0,0.1,0.1,0,0
      600000000,,7,2,1,1,u,0,0,,,,
      600000000,,8,1,1,1,u,0,0,0.1,0.1,0,0
      600000000,,8,2,1,1,u,0,0,0.1,0.1,0,0
      610000000,,8,0,1,4,u,0,0,0.1,0.1,0,0
      620000000,,8,1,1,3,u,0,0,0.1,0.1,0,0
      640000000,,7,2,1,4,u,0,0,,,,
      660000000,,7,1,1,4,u,0,0,0.1,0.1,0,0
      700000000,,7,0,1,4,u,0,0,0.5,0.1,0,0
      """;

  private static final String FLEET = "type,count,speed,cpu,memory,price\n";

  @TempDir private Path folder;
  private Path events;
  private Path fleet;
  private Path out;

  @BeforeEach
  void writeInputs() throws IOException {
    events = Files.writeString(folder.resolve("task_events.csv"), EVENTS);
    fleet =
        Files.writeString(
            folder.resolve("my-fleet.csv"), FLEET + "=wide,1,0.5,1,1,3600\nquick,1,4,0.2,1,7200\n");
    out = folder.resolve("out");
  }

  private Outcome run(boolean exclusive) {
    return myrmex(
        "run",
        "--format",
        "google-2011",
        "--input",
        events,
        "--fleet",
        fleet,
        "--exclusive=" + exclusive,
        "--steps",
        100,
        "--out",
        out);
  }

  @Test
  void aRangeOfTimeLimitsTheStagesAfterIngest() {
    myrmex("run", "--format", "google-2011", "--input", events, "--since", 601, "--out", out)
        .assertSucceeded();

    assertThat(Outcome.text(out, "/stages/ingest/tables/task_events")).isEqualTo("11");
    assertThat(Outcome.text(out, "/stages/schedule/skipped")).contains("--since");
  }

  @Test
  void runsShareAVmByDefaultAndARequestOfZeroGetsTheMedian() throws IOException {
    Files.writeString(fleet, FLEET + "vm,1,1,0.7,1,3600\n");

    Outcome outcome = run(false);

    outcome.assertSucceeded();
    JsonNode schedule = Outcome.summary(out).at("/stages/schedule");
    assertThat(schedule.get("makespan").asDouble()).isEqualTo(140);
    assertThat(schedule.at("/filled_requests/cpu").asDouble()).isEqualTo(0.5);
    assertThat(outcome.out()).contains("the median request stands in for 0");
  }

  @Test
  void schedulesTheFinishedRunsWhereTheyFit() throws IOException {
    run(true).assertSucceeded();
    assertThat(out.resolve("schedule/assignment.csv"))
        .hasContent(
            """
            task,machine,start,end,cost,lateness,vm_type,time_s,job_id,task_index,run
            j7-t0-r0,'=wide-0,0,200,200,0,'=wide,200,7,0,0
            j7-t1-r0,quick-0,0,15,30,0,quick,15,7,1,0
            j7-t2-r0,quick-0,15,25,20,0,quick,10,7,2,0
            """);
    JsonNode stages = Outcome.summary(out).get("stages");
    assertThat(stages.fieldNames())
        .toIterable()
        .containsExactly("ingest", "cluster", "forecast", "schedule");
    assertThat(stages.at("/cluster/skipped").asText())
        .isEqualTo(stages.at("/forecast/skipped").asText())
        .isEqualTo("the tables hold no series");
    assertThat(stages.get("schedule")).isEqualTo(Outcome.summary(out.resolve("schedule")));
    assertThat(stages.at("/schedule/inputs/0").asText())
        .isEqualTo(out.resolve("ingest").toString());
    assertThat(stages.at("/schedule/gap").asDouble()).isZero();

    Path again = folder.resolve("again");
    myrmex(
            "schedule",
            "--tasks",
            out.resolve("ingest"),
            "--exclusive",
            "--fleet",
            fleet,
            "--out",
            again)
        .assertSucceeded();
    assertThat(again.resolve("assignment.csv"))
        .hasSameTextualContentAs(out.resolve("schedule/assignment.csv"));
  }

  @Test
  void aTableThatHasLostAFileIsRefused() throws IOException {
    myrmex(
            "ingest",
            "--format",
            "google-2011",
            "--input",
            events,
            "--out",
            out,
            "-D",
            "mapreduce.job.reduces=2")
        .assertSucceeded();
    Files.delete(out.resolve("task_runs/part-00001.parquet"));
    myrmex("schedule", "--tasks", out, "--out", folder.resolve("plan"))
        .assertRefused("but ingest wrote 6");
  }

  @Test
  void aTaskThatFitsNoVmIsNamedWithTheFleet() throws IOException {
    Files.writeString(fleet, FLEET + "small,3,1,0.25,1,1\n");
    run(false).assertRefused(fleet.toString(), "j7-t0-r0", "CPU 0.5", "add a VM type");
    assertThat(out).doesNotExist();
  }

  @Test
  void aBadFleetIsRefusedBeforeTheTraceIsRead() throws IOException {
    Files.writeString(fleet, FLEET + "small,-2,1,1,1,1\n");
    Outcome outcome = run(false);
    outcome.assertRefused(fleet + " line 2: count is -2; it must be at least 1.");
    assertThat(outcome.err()).doesNotContain("ingest");
  }

  @Test
  void anEmptyBatchIsSkippedWithItsReason() throws IOException {
    Files.write(events, EVENTS.lines().limit(8).toList());
    run(false).assertSucceeded();
    assertThat(Outcome.text(out, "/stages/schedule/skipped")).contains("no run was scheduled");
  }

  /** Job 7's first task uses a quarter of a machine for so many steps. */
  private Outcome runWithUsage(int steps, Object... options) throws IOException {
    Path trace = Files.createDirectory(folder.resolve("trace"));
    Files.copy(events, trace.resolve("task_events.csv"));
    Files.write(
        trace.resolve("task_usage.csv"),
        LongStream.range(2, 2 + steps)
            .mapToObj(
                step ->
                    "%d,%d,7,0,1,0.25,0.1,,,,,,,,,,,,,"
                        .formatted(step * 300_000_000, (step + 1) * 300_000_000))
            .toList());
    Files.writeString(fleet, "type,count,speed,cpu,memory,price,background\nvm,1,1,1,1,1,7-0\n");
    return myrmex(
        Stream.concat(
                Stream.of(
                    "run",
                    "--format",
                    "google-2011",
                    "--input",
                    trace,
                    "--fleet",
                    fleet,
                    "--exclusive",
                    "--epochs",
                    1,
                    "--out",
                    out),
                Stream.of(options))
            .toArray());
  }

  @Test
  void theForecastOfTheTraceSlowsTheFleet() throws IOException {
    runWithUsage(12).assertSucceeded();

    assertThat(Outcome.summary(out).at("/stages/schedule/makespan").asDouble())
        .isCloseTo(200 / 0.75, within(1e-6));
  }

  @Test
  void curvesLongEnoughToClusterMayBeTooShortToForecast() throws IOException {
    runWithUsage(6).assertSucceeded();

    assertThat(Outcome.text(out, "/stages/cluster/k")).isEqualTo("1");
    assertThat(Outcome.text(out, "/stages/forecast/skipped"))
        .isEqualTo("no curve has 6 points of cpu before its test part");
    assertThat(Outcome.summary(out).at("/stages/schedule/makespan").asDouble()).isEqualTo(200);
  }

  @Test
  void stagesCanBeLeftOut() throws IOException {
    runWithUsage(12, "--skip", "cluster").assertSucceeded();

    assertThat(Outcome.text(out, "/stages/forecast/skipped")).isEqualTo("left out with --skip");
    myrmex(
            "predict",
            "--model",
            out.resolve("forecast"),
            "--input",
            out.resolve("ingest"),
            "--out",
            folder.resolve("next"))
        .assertRefused("that stage was skipped");
  }

  @Test
  void aFolderThatIngestDidNotWriteIsRefused() {
    myrmex("schedule", "--tasks", folder, "--out", out).assertRefused("has no task_runs table");
    myrmex("schedule", "--tasks", folder.resolve("gone"), "--out", out)
        .assertRefused("gone does not exist");
  }

  @Test
  void theDemoRunsOnSyntheticDataAndSaysSo() throws IOException {
    Outcome outcome = myrmex("demo", "--steps", 20_000, "--rounds", 1, "--epochs", 1, "--out", out);
    outcome.assertSucceeded();
    JsonNode schedule = Outcome.summary(out).at("/stages/schedule");
    assertThat(schedule.get("synthetic").asBoolean()).isTrue();
    assertThat(schedule.get("machines").asInt()).isEqualTo(200);
    assertThat(schedule.get("gap").asDouble()).isBetween(0.0, 0.05);
    assertThat(Outcome.summary(out).at("/stages/forecast/points").asInt()).isPositive();
    assertThat(Outcome.text(out, "/stages/cluster/settings/holdout")).isEqualTo("0.2");
    assertThat(outcome.out())
        .containsPattern("forecast\\R +data +synthetic")
        .containsPattern("schedule\\R +data +synthetic");
  }
}
