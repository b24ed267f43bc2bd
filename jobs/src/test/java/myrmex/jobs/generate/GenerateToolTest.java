package myrmex.jobs.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import myrmex.jobs.Outcome;
import myrmex.jobs.ingest.DuckTables;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateToolTest {
  /** Two whole blocks and the start of a third. */
  private static final int ROWS = 40_123;

  private static final List<String> TABLES =
      List.of("job_events", "machine_events", "task_events", "task_usage");

  @TempDir static Path shared;
  private static Path trace;
  private static Path ingested;
  private static Outcome ingest;

  @TempDir Path folder;

  @BeforeAll
  static void generateAndIngest() {
    trace = shared.resolve("trace");
    ingested = shared.resolve("tables");
    generate(trace, ROWS, 7, 1).assertSucceeded();
    ingest = ingest(trace, ingested, 1);
    ingest.assertSucceeded();
  }

  private static Outcome generate(Path out, long rows, long seed, int mappers, String... more) {
    return Outcome.myrmex(
        (Object[])
            ArrayUtils.addAll(
                more,
                "generate",
                "--format=google-2011",
                "--rows=" + rows,
                "--seed=" + seed,
                "--out=" + out,
                "-Dmapreduce.job.maps=" + mappers));
  }

  private static Outcome ingest(Path input, Path out, int tasks) {
    return Outcome.myrmex(
        "ingest",
        "--format=google-2011",
        "--input=" + input,
        "--out=" + out,
        "-Dmapreduce.job.reduces=" + tasks,
        "-Dmapreduce.local.map.tasks.maximum=" + tasks);
  }

  private static Path shard(Path root, String table) {
    return root.resolve(table).resolve("part-00000-of-00001.csv.gz");
  }

  @Test
  void theBytesDependOnTheSeedAndNotOnTheMappersOrTheShuffle() throws IOException {
    generate(folder.resolve("same"), ROWS, 7, 3, "-Dmyrmex.tasks.always-jobs=true")
        .assertSucceeded();
    generate(folder.resolve("other"), ROWS, 8, 1).assertSucceeded();

    for (String table : TABLES) {
      assertThat(Files.mismatch(shard(trace, table), shard(folder.resolve("same"), table)))
          .as(table)
          .isEqualTo(-1);
    }
    assertThat(
            Files.mismatch(
                shard(trace, "task_usage"), shard(folder.resolve("other"), "task_usage")))
        .isNotNegative();
  }

  @Test
  void filesAreInTimeOrderAndHaveTheRowsThatBothSummariesState() throws IOException {
    JsonNode summary = Outcome.summary(trace);
    for (String table : TABLES) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(shard(trace, table)))) {
        List<Long> times =
            new String(in.readAllBytes(), UTF_8)
                .lines()
                .map(line -> Long.parseLong(line.substring(0, line.indexOf(','))))
                .toList();
        assertThat(times)
            .isSorted()
            .hasSize(summary.get("tables").get(table).asInt())
            .hasSize(Outcome.summary(ingested).get("tables").get(table).asInt());
      }
    }
    assertThat(summary.get("rows").asInt()).isEqualTo(ROWS);
    assertThat(summary.at("/tables/task_usage").asInt()).isEqualTo(ROWS);
    assertThat(summary.get("seed").asInt()).isEqualTo(7);
  }

  @Test
  void ingestSaysThatTheTraceIsSynthetic() throws IOException {
    assertThat(Outcome.summary(ingested).get("synthetic").asBoolean()).isTrue();
    assertThat(ingest.out()).containsPattern("data +synthetic");
  }

  @Test
  void usageCoversEachRunExactlyAndNothingElse() throws Exception {
    try (DuckTables tables = new DuckTables(ingested)) {
      assertThat(
              tables.rows(
                  """
                  select sum(windows), count(*) filter (covered_us <> duration_us)
                  from (
                    select count(u.job_id) as windows, duration_us,
                           coalesce(sum(u.end_us - u.start_us), 0) as covered_us
                    from task_runs r left join task_usage u
                      on (u.job_id, u.task_index, u.machine_id) = (r.job_id, r.task_index, r.machine_id)
                      and u.start_us >= coalesce(r.start_us, 0)
                      and u.end_us <= coalesce(r.end_us, 9223372036854775807)
                    group by r.job_id, r.task_index, run, duration_us)
                  """))
          .containsExactly(ROWS + " 0");
      assertThat(tables.rows("from task_runs anti join machine_events using (machine_id)"))
          .isEmpty();
      assertThat(tables.rows("from task_runs anti join job_events using (job_id)")).isEmpty();
    }
  }

  @Test
  void theWorkloadHasServicesAndAHeavyTailedBatch() throws Exception {
    try (DuckTables tables = new DuckTables(ingested)) {
      assertThat(tables.rows("select outcome from task_runs group by 1 order by count(*) desc"))
          .startsWith("finish")
          .containsExactlyInAnyOrder("finish", "evict", "fail", "kill", "running");
      assertThat(tables.number("select max(duration_us) / median(duration_us) from task_runs"))
          .isGreaterThan(10);
      assertThat(tables.number("select max(greatest(cpu_request, memory_request)) from task_runs"))
          .isLessThanOrEqualTo(0.5);
      String variation =
          "select stddev(cpu_rate) / avg(cpu_rate) as cv from task_usage"
              + " group by job_id, task_index having count(*) = 576";
      assertThat(
              tables.rows("select count(*), min(cv) < 0.1, max(cv) > 0.7 from (" + variation + ")"))
          .containsExactly("48 true true");
    }
  }

  @Test
  void theRunsDoNotDependOnTheReducersOrSlots() throws Exception {
    ingest(trace, folder, 3).assertSucceeded();

    assertThat(folder.resolve("task_runs").toFile().list()).hasSize(3);
    try (DuckTables one = new DuckTables(ingested);
        DuckTables three = new DuckTables(folder)) {
      assertThat(three.rows("from task_runs order by all"))
          .isEqualTo(one.rows("from task_runs order by all"));
    }
  }

  @Test
  void oneRowStillGivesAFinishedRun() throws Exception {
    generate(folder.resolve("trace"), 1, -3, 2).assertSucceeded();
    ingest(folder.resolve("trace"), folder.resolve("tables"), 1).assertSucceeded();

    try (DuckTables tables = new DuckTables(folder.resolve("tables"))) {
      assertThat(tables.rows("select outcome, (select count(*) from task_usage) from task_runs"))
          .containsExactly("finish 1");
    }
  }

  @Test
  void refusesNoRows() {
    generate(folder, 0, 1, 1).assertRefused("--rows is 0; it must be from 1 to");
  }
}
