package myrmex.jobs.schedule;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTasksTest {
  @TempDir private static Path shared;
  @TempDir private Path folder;

  /**
   * Task i of one job runs from 1,000 (i + 1) s for 100 s. The first was submitted before the trace
   * began; the second at 700 s, 900 s and after its run; and the third, which requests no CPU,
   * never.
   */
  @BeforeAll
  static void ingestThreeRuns() throws IOException {
    StringBuilder events = new StringBuilder();
    for (String submit : List.of("0,,7,0", "700000000,,7,1", "900000000,,7,1", "2500000000,,7,1")) {
      events.append(submit + ",,0,ann,2,9,0.01,0.01,,0\n");
    }
    for (int task = 0; task < 3; task++) {
      long start = 1_000_000_000L * (task + 1);
      String rest = ",ann,2,9," + (task == 2 ? "" : "0.01") + ",0.01,,0\n";
      events.append(start + ",,7," + task + ",5,1" + rest);
      events.append((start + 100_000_000) + ",,7," + task + ",5,4" + rest);
    }
    Path table = Files.createDirectories(shared.resolve("trace/task_events"));
    Files.writeString(table.resolve("part-00000-of-00001.csv"), events);
    myrmex("ingest", "--format", "google-2011", "--input", table.getParent(), "--out", tables())
        .assertSucceeded();
  }

  private static Path tables() {
    return shared.resolve("run/ingest");
  }

  private Outcome schedule(Path tasks, Object... options) {
    Stream<Object> fixed =
        Stream.of(
            "schedule", "--tasks", tasks, "--algorithm", "mct", "--out", folder.resolve("plan"));
    return myrmex(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  @Test
  void aRangeKeepsTheRunsThatStartInIt() throws IOException {
    schedule(tables(), "--since", 1050, "--until", 2000).assertSucceeded();

    assertThat(Files.readAllLines(folder.resolve("plan/assignment.csv")))
        .map(line -> line.split(",", -1)[0])
        .containsExactly("task", "j7-t1-r0");
    assertThat(Outcome.summary(folder.resolve("plan")).at("/settings/since").asDouble())
        .isEqualTo(1050);
  }

  @Test
  void aRunIsReleasedAtItsLastSubmitAndHoldsTheMedianForARequestOfZero() throws IOException {
    Outcome outcome = schedule(tables(), "--arrivals");

    outcome.assertSucceeded();
    assertThat(outcome.out()).contains("CPU 0.01 for 1 task");
    Site site = new Site(folder);
    assertThat(site.column("plan", "assignment.csv", "release"))
        .containsExactly("0", "300", "2400");
    assertThat(site.column("plan", "assignment.csv", "cpu")).containsOnly("0.01");
  }

  @Test
  void oneTaskAtATimeKeepsTheRequests() throws IOException {
    schedule(tables(), "--exclusive").assertSucceeded();
    assertThat(Outcome.summary(folder.resolve("plan")).has("filled_requests")).isFalse();
  }

  @Test
  void aRangeThatLeavesNothingOrHasNoTablesIsRefused() throws IOException {
    schedule(tables(), "--since", 3001).assertRefused("the batch is empty", "--since and --until");
    schedule(Files.writeString(folder.resolve("tasks.csv"), "id,duration\na,1\n"), "--until", 5)
        .assertRefused("--since and --until go with a folder");
  }

  @Test
  void onlyTheOutputOfRunIsPointedToItsIngestFolder() throws IOException {
    schedule(tables().getParent()).assertRefused("give --tasks its folder ingest/");

    Path log =
        Files.writeString(
            folder.resolve("a.swf"), "1 0 0 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
    myrmex("ingest", "--format", "swf", "--input", log, "--out", folder.resolve("jobs"))
        .assertSucceeded();
    Outcome outcome = schedule(folder.resolve("jobs"));

    outcome.assertRefused("jobs are parallel", "a CSV with the columns id and duration");
    assertThat(outcome.err()).doesNotContain("ingest/");
  }
}
