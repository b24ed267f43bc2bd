package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IngestToolTest {
  private static final String SCHEDULED = "700000000,,9000000001,0,5,1,ann,2,9,0.125,0.25,,0\n";
  private static final String FINISHED = "900000000,,9000000001,0,5,4,ann,2,9,0.125,0.25,,0\n";
  private static final String JOB = "650000000,,9000000001,0,ann,2,nightly,backup\n";
  private static final String MACHINE = "0,5,0,x86,0.5,0.25\n";
  private static final String OLD_USAGE =
      "700000000,900000000,9000000001,0,5,0.1,0.2,0.2,0,0,0.3,1e-06,0,0.4,,1.5,0.01,0,1\n";
  private static final String USAGE = OLD_USAGE.strip() + ",0.09\n";
  private static final String SHARD = "part-00000-of-00002.csv";

  @TempDir Path folder;
  private Path in;
  private Path out;

  @BeforeEach
  void nameFolders() {
    in = folder.resolve("in");
    out = folder.resolve("out");
  }

  private Path write(String name, String text) throws IOException {
    return new Site(folder, "google-2011").write(name, text);
  }

  private Outcome ingest(Object input, String... options) {
    Stream<Object> fixed =
        Stream.of("ingest", "--format", "google-2011", "--input", input, "--out", out);
    return Outcome.myrmex(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private String summary(String key) throws IOException {
    return Outcome.summary(out).get(key).toString().replace('"', '\'');
  }

  private void assertRefused(Outcome outcome, String... parts) {
    outcome.assertRefused(parts);
    assertThat(out).doesNotExist();
  }

  @Test
  void noRunSpansAMissingShard() throws IOException {
    write("task_events/part-00000-of-00500.csv", SCHEDULED);
    write("task_events/part-00002-of-00500.csv", FINISHED);
    ingest(in).assertSucceeded();
    assertThat(summary("tables")).contains("'task_runs':2");
    Outcome.myrmex("schedule", "--tasks", out, "--out", folder.resolve("plan"))
        .assertRefused("the batch is empty");

    write("task_events/part-00001-of-00500.csv", "");
    ingest(in, "--overwrite").assertSucceeded();
    assertThat(summary("tables")).contains("'task_runs':1");
  }

  @Test
  void aSecondDownloadOfAShardIsNotCountedTwice() throws IOException {
    write("task_events/" + SHARD, SCHEDULED);
    write("task_events/" + SHARD.replace(".csv", " (1).csv"), SCHEDULED);
    assertRefused(ingest(in), "(1).csv", "are the same shard");
  }

  @Test
  void writesTypedTablesThatDuckDbOpens() throws Exception {
    write("task_events/" + SHARD + ".gz", SCHEDULED);
    write("task_events/part-00001-of-00002.csv", "# second half\n" + FINISHED);
    write("job_events/" + SHARD, JOB);
    write("machine_events/" + SHARD, MACHINE);
    write("task_usage/" + SHARD, USAGE);

    ingest(in).assertSucceeded();

    assertThat(summary("tables"))
        .isEqualTo(
            "{'job_events':1,'machine_events':1,'series':2,'task_events':2,'task_runs':1,'task_usage':1}");
    assertThat(List.of(summary("lines"), summary("rejected"), summary("skipped")))
        .containsExactly("6", "0", "1");
    assertThat(summary("inputs")).isEqualTo("['" + in + "']");
    assertThat(summary("synthetic")).isEqualTo("false");
    assertThat(out.resolve("rejected")).isEmptyDirectory();
    try (DuckTables tables = new DuckTables(out)) {
      assertThat(tables.rows("select column_name, column_type from (describe task_events)"))
          .contains(
              "time_us BIGINT",
              "task_index INTEGER",
              "user VARCHAR",
              "cpu_request DOUBLE",
              "different_machines BOOLEAN");
      assertThat(tables.rows("from task_runs"))
          .containsExactly(
              "9000000001 0 0 5 700000000 900000000 200000000 finish false false 2 9 0.125 0.25 null");
      assertThat(tables.rows("from job_events"))
          .containsExactly("650000000 null 9000000001 0 ann 2 nightly backup");
      assertThat(tables.rows("from machine_events")).containsExactly("0 5 0 x86 0.5 0.25");
      assertThat(
              tables.rows(
                  "select disk_io_time, max_disk_io_time, sampled_cpu_rate from task_usage"))
          .containsExactly("1.0E-6 null 0.09");
      assertThat(
              tables.rows(
                  "select distinct compression from parquet_metadata('%s/*/*.parquet')"
                      .formatted(out)))
          .containsExactly("ZSTD");
    }
  }

  @Test
  void tellsTablesByTheirFieldsAndListsOtherFiles() throws Exception {
    write("a.csv", JOB);
    write("b.txt", MACHINE);
    write("c.csv.gz", OLD_USAGE);
    write("constraints.csv", "0,9000000001,0,1,kernel,3\n");
    write("schema.csv", "file pattern,field number\n");
    write("task_constraints/" + SHARD, MACHINE);
    write("task_events/README", "Copied in May.\n");
    write("_logs/old.csv", JOB);

    ingest(in).assertSucceeded();

    assertThat(summary("tables"))
        .isEqualTo("{'job_events':1,'machine_events':1,'series':2,'task_usage':1}");
    assertThat(Outcome.summary(out).get("skipped_files").findValuesAsText("file"))
        .containsExactlyInAnyOrder(
            in + "/constraints.csv",
            in + "/schema.csv",
            in + "/task_constraints/" + SHARD,
            in + "/task_events/README");
  }

  @Test
  void aUsageLineThatLostAFieldIsNotTakenForTheOlderRelease() throws Exception {
    ingest(write("usage.csv", OLD_USAGE + USAGE + USAGE)).assertSucceeded();

    assertThat(summary("tables")).isEqualTo("{'series':2,'task_usage':2}");
    assertThat(out.resolve("rejected/task_usage-part-00000.csv"))
        .content()
        .contains(in + "/usage.csv,1,the line has 19 fields instead of the 20 of task_usage");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/task_events", "/task_events/a, b:[1].csv", "/task_*/*.csv"})
  void readsAwkwardPaths(String below) throws Exception {
    String root = "_staging-1/my trace, [May] 12:30 100% {x}";
    write(root + "/task_events/a, b:[1].csv", SCHEDULED + FINISHED + "bad\n");
    out = folder.resolve("_tables, [new] 12:30 100% {x}");

    ingest(in.resolve(root) + below).assertSucceeded();

    assertThat(summary("tables")).isEqualTo("{'task_events':2,'task_runs':1}");
    assertThat(summary("rejected")).isEqualTo("1");
  }

  @Test
  void shardsAreOrderedByTheirNumbers() throws Exception {
    write("task_events/part-9.csv", SCHEDULED);
    write("task_events/part-10.csv", FINISHED.replace("900000000,,", "700000000,,"));

    ingest(in).assertSucceeded();

    try (DuckTables tables = new DuckTables(out)) {
      assertThat(tables.rows("select outcome, duration_us from task_runs"))
          .containsExactly("finish 0");
    }
  }

  @Test
  void aShardBesideItsUnzippedTwinCountsOnce() throws Exception {
    write("job_events/" + SHARD, JOB);
    write("job_events/" + SHARD + ".gz", JOB);

    Outcome outcome = ingest(in);

    outcome.assertSucceeded();
    assertThat(outcome.out()).contains("skipped files", SHARD);
    assertThat(summary("tables")).isEqualTo("{'job_events':1}");
    assertThat(summary("skipped_files")).contains("a copy of " + SHARD + ".gz");
  }

  @Test
  void refusesOneShardInTwoFolders() throws Exception {
    write("plain/job_events/" + SHARD, JOB);
    write("zipped/job_events/" + SHARD + ".gz", JOB);
    assertRefused(ingest(in), "plain/job_events", "zipped/job_events", "the same shard");
  }

  @Test
  void eventsWithoutARunGiveAnEmptyTable() throws Exception {
    ingest(write("task_events.csv", "1,,2,0,,0,ann,0,0,,,,\n")).assertSucceeded();
    try (DuckTables tables = new DuckTables(out)) {
      assertThat(tables.number("select count(*) from task_runs")).isZero();
    }
  }

  @Test
  void refusesAMissingPath() {
    assertRefused(ingest(in + "/*.gz"), in + "/*.gz: no such file or folder");
  }

  @Test
  void namesTheFilesWhenNoneIsReadable() throws Exception {
    write("jobs.txt", "None today\n");
    write("notes.md", "Hello\n");
    assertRefused(ingest(in), "holds no google-2011 trace", "jobs.txt", "notes.md");
  }

  @Test
  void saysWhyAnEditedTableIsNotReadable() throws Exception {
    assertRefused(ingest(write("a.csv", MACHINE.replace(',', ';'))), "separated by semicolons");
    assertRefused(ingest(write("b.csv", "1," + MACHINE)), "line 1 has 7 fields");
    String reordered = "platform ID,time,machine ID,event type,CPUs,Memory\nx86,0,5,0,1,1\n";
    assertRefused(ingest(write("c.csv", reordered)), "the header has \"platform ID\" as field 1");
  }

  @Test
  void refusesALineThatNeverEnds() throws Exception {
    Path file = write("task_usage.csv.gz", USAGE + "0".repeat(65 << 20));
    assertRefused(ingest(file), file + " line 2", "over 64 MiB");
  }

  @Test
  void refusesATableWithoutRows() throws Exception {
    assertRefused(ingest(write("job_events.csv", "")), "holds no rows", "job_events.csv");
  }

  @Test
  void refusesAShardOfAnotherTable() throws Exception {
    write("task_events/" + SHARD, SCHEDULED);
    Path stray = write("task_events/part-00001-of-00002.csv", JOB);
    assertRefused(ingest(in), stray + " line 1", "8 fields", "It looks like job_events");
  }

  @Test
  void refusesAHeaderInAnotherOrder() throws Exception {
    Path file = write("m.csv", "time,machine ID,event type,platform ID,Memory,CPUs\n" + MACHINE);
    assertRefused(ingest(file), file + " line 1", "\"Memory\" as field 5", "it is field 6");
  }

  @Test
  void refusesAGzipFileThatIsCutOffFarIn() throws Exception {
    String lines =
        IntStream.range(0, 50_000).mapToObj(i -> i + MACHINE).collect(Collectors.joining());
    Path file = write("machine_events/" + SHARD + ".gz", lines);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 100));
    assertRefused(ingest(in), file + " is cut off");
  }

  @Test
  void failsPastTheShareOfBadLinesAndShowsTheFirst() throws Exception {
    Path file = write("machine_events.csv", MACHINE.repeat(9) + "0,five,0,,,\n".repeat(11));

    assertRefused(
        ingest(file),
        "11 of 20 lines",
        "--max-rejected 0.05",
        file + " line 10",
        file + " line 12",
        "0,five,0");
    assertRefused(ingest(file, "--max-rejected", "0.54"), "--max-rejected 0.54");
    ingest(file, "--max-rejected", "0.55").assertSucceeded();

    assertThat(summary("rejected")).isEqualTo("11");
  }

  @Test
  void aGivenShareAllowsNoLinesBeyondIt() throws Exception {
    Path file = write("machine_events.csv", MACHINE.repeat(99) + "bad\n");
    assertRefused(ingest(file, "--max-rejected", "0"), "1 of 100 lines", "line 100");
    assertRefused(ingest(file, "--max-rejected", "5"), "a share from 0 to 1");
  }
}
