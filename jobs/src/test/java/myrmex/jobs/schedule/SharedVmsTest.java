package myrmex.jobs.schedule;

import static myrmex.jobs.schedule.Site.ON_FLEET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import myrmex.jobs.Outcome;
import myrmex.jobs.output.DyingFileSystem;
import myrmex.jobs.stage.Terminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command on tasks that share VMs, arrive over time, follow each other or are billed. */
class SharedVmsTest {
  private static final String STEPS = "--steps 300 --ants 2 --islands 2 --rounds 3 --ants-only ";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void tasksShareAVmUnlessTheyAreToldNotTo() throws IOException {
    site.withOneCoreTasks(64);

    JsonNode shared = site.summary("shared", ON_FLEET);
    assertThat(shared.get("makespan").asDouble()).isEqualTo(4 * 3600);
    assertThat(shared.get("gap").asDouble()).isZero();
    assertThat(shared.get("cost").asDouble()).isCloseTo(8, withinPercentage(1e-9));
    assertThat(shared.has("lp_bound")).isFalse();
    assertThat(site.column("shared", "machines.csv", "load")).containsExactly("14400");
    assertThat(site.column("shared", "assignment.csv", "cpu")).containsOnly("1");

    assertThat(site.run("alone", ON_FLEET + "--exclusive").out()).contains("by --exclusive");
    JsonNode alone = Outcome.summary(site.folder().resolve("alone"));
    assertThat(alone.get("makespan").asDouble()).isEqualTo(64 * 3600);
    assertThat(alone.at("/settings/exclusive").asBoolean()).isTrue();
  }

  @Test
  void theConsoleSaysWhichTasksTakeAWholeVm() throws IOException {
    site.withOneCoreTasks(1).write("tasks.csv", "id,duration\na,10\nb,10\n");
    assertThat(site.run("bare", ON_FLEET).out()).contains("no task requests cpu or memory");

    site.write("tasks.csv", "id,duration,cpu\na,10,\nb,10,1\nc,10,1\n");
    assertThat(site.run("mixed", ON_FLEET + STEPS).out()).contains("1 task takes a whole VM");
    assertThat(Outcome.text(site.folder().resolve("mixed"), "/makespan")).isEqualTo("20.0");
  }

  @ParameterizedTest
  @CsvSource({"'', 1.25", "--exclusive, 2.25"})
  void billingPaysForWholePeriodsAndLeavesTheMakespan(String mode, double hours)
      throws IOException {
    site.withOneCoreTasks(1).write("tasks.csv", "id,duration,cpu\na,4500,1\nb,3600,1\n");

    JsonNode summary = site.summary("plan", ON_FLEET + STEPS + "--billing 1h " + mode);

    assertThat(summary.get("makespan").asDouble()).isEqualTo(hours * 3600);
    assertThat(summary.get("cost").asDouble())
        .isCloseTo(2 * Math.ceil(hours), withinPercentage(1e-9));
    assertThat(summary.at("/settings/billing_seconds").asDouble()).isEqualTo(3600);
  }

  @Test
  void aReleaseTimeHoldsForTheMakespanAndArrivalsMinimiseTheWait() throws IOException {
    site.withOneCoreTasks(1)
        .write("tasks.csv", "id,duration,cpu,release\nlong,100,16,0\nshort,10,16,1\n");

    JsonNode shortest = site.summary("shortest", ON_FLEET + STEPS);
    assertThat(shortest.get("makespan").asDouble()).isEqualTo(110);
    assertThat(shortest.get("mean_wait_s").asDouble()).isEqualTo(49.5);
    assertThat(shortest.has("mean_wait_gap")).isFalse();

    JsonNode waits = site.summary("waits", ON_FLEET + "--steps 300 --arrivals");
    assertThat(waits.get("mean_wait_s").asDouble()).isEqualTo(5.5);
    assertThat(waits.get("mean_wait_lower_bound_s").asDouble()).isBetween(0.0, 5.5);
    assertThat(waits.get("lower_bound").asDouble()).isBetween(100.0, 110.0);
    assertThat(site.column("waits", "assignment.csv", "wait")).containsExactly("11", "0");
    assertThat(site.column("waits", "convergence.csv", "mean_wait_s")).endsWith("5.5");
  }

  @ParameterizedTest
  @CsvSource({
    "release, ''",
    "after, ''",
    "release, --arrivals",
    "release, --billing 1h --objective cost --deadline 9h"
  })
  void threadsAndMapTasksAndAResumedSearchGiveOneSchedule(String column, String goal)
      throws IOException {
    site.withRandomTasks(60, column);
    String options = ON_FLEET + STEPS + goal + " --resume ";
    JsonNode threads = site.summary("threads", options + "-D mapreduce.local.map.tasks.maximum=1");
    assertThat(threads.get("rounds").asInt()).isEqualTo(3);

    site.run("jobs", options + "-D myrmex.tasks.always-jobs=true").assertSucceeded();
    dieAtSecondCheckpoint("killed", options);
    Outcome resumed = site.run("killed", options);

    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("resuming after round 1").doesNotContain("first schedule");
    for (String out : List.of("jobs", "killed")) {
      assertThat(site.assignment(out)).hasSameBinaryContentAs(site.assignment("threads"));
      assertThat(Outcome.summary(site.folder().resolve(out)).get("search_steps"))
          .isEqualTo(threads.get("search_steps"));
    }
  }

  /** Releases before shared VMs left such a checkpoint, under a command without --exclusive. */
  @Test
  void aSearchThatBeganWithOneTaskAtATimeGoesOnSo() throws IOException {
    site.withRandomTasks(60);
    String options = ON_FLEET + "--steps 5 --ants 1 --rounds 3 --ants-only --resume ";
    site.run("unbroken", options + "--exclusive").assertSucceeded();
    dieAtSecondCheckpoint("killed", options + "--exclusive");

    Outcome resumed = site.run("killed", options);

    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("began with one task at a time", "resuming after round 1");
    assertThat(site.assignment("killed")).hasSameBinaryContentAs(site.assignment("unbroken"));
  }

  @Test
  void aSharedSearchIsNotResumedForOtherTasksAndIsKept() throws IOException {
    site.withRandomTasks(60);
    String options = ON_FLEET + STEPS + "--resume ";
    dieAtSecondCheckpoint("killed", options);

    site.run("killed", options + "--exclusive").assertRefused("the checkpoint is of other tasks");
    site.withRandomTasks(61).run("killed", options).assertRefused("the checkpoint is of other");

    assertThat(site.withRandomTasks(60).run("killed", options).err()).contains("after round 1");
  }

  private void dieAtSecondCheckpoint(String out, String options) {
    List<String> args = new ArrayList<>(site.command(out, options));
    File marker = site.folder().resolve("dead").toFile();
    args.addAll(DyingFileSystem.optionsToDieAt(".*/_checkpoints/2", marker));
    assertThat(Outcome.myrmex(args.toArray()).exitCode()).isEqualTo(Terminal.FAILED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--arrivals|has no release time above 0",
        "--arrivals --objective cost --deadline 1h|goes with neither",
        "--arrivals --device gpu|the mean wait runs on the CPU only",
        "--billing 1h --objective cost --deadline 9h --device gpu|runs on the CPU only",
        "--objective cost --deadline 3h|the makespan is at least",
        "--algorithm acs|Add --exclusive",
        "--prices 1|a fleet has its own prices"
      })
  void whatMeansNothingIsRefused(String options, String message) throws IOException {
    site.withOneCoreTasks(64).run("plan", ON_FLEET + options).assertRefused(message);
    assertThat(site.folder().resolve("plan")).doesNotExist();
  }
}
