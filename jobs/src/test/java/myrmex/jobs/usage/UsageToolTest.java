package myrmex.jobs.usage;

import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.Outcome.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageToolTest {
  /** Four hours on two hosts. The last job still runs. */
  private static final String SACCT =
      """
      JobID|User|Account|Partition|State|Submit|Eligible|Start|End|Elapsed|Timelimit|NCPUS|NodeList|AllocTRES|ReqMem|TotalCPU|NTasks|MaxRSS
      1|annika|=1+1|cpu|COMPLETED|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T01:00:00|01:00:00|02:00:00|4|n1|cpu=4|8G|03:00:00||
      1.batch||=1+1||COMPLETED|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T01:00:00|01:00:00||4|n1|cpu=4||03:00:00|1|6G
      2|bartek|chemlab|gpu|TIMEOUT|2026-06-01T00:00:00|2026-06-01T00:30:00|2026-06-01T01:00:00|2026-06-01T03:00:00|02:00:00|02:00:00|8|bartekws|cpu=8,gres/gpu=2|8G|00:00:00||
      3|annika|=1+1|cpu|OUT_OF_MEMORY|2026-06-01T01:00:00|2026-06-01T01:00:00|2026-06-01T03:00:00|2026-06-01T04:00:00|01:00:00|02:00:00|2|n1|cpu=2|8G|00:00:00||
      5_[1-3]|dmitri|chemlab|cpu|PENDING|2026-06-01T03:00:00|Unknown|Unknown|Unknown|00:00:00|02:00:00|1|None assigned||8G|00:00:00||
      4|carmela|chemlab|carmela-own|RUNNING|2026-06-01T03:00:00|2026-06-01T03:00:00|2026-06-01T03:00:00|Unknown|00:59:00|02:00:00|8|bartekws|cpu=8|8G|00:00:00||
      """;

  @TempDir static Path site;
  @TempDir Path folder;

  @BeforeAll
  static void ingest() throws IOException {
    Path dump = Files.writeString(site.resolve("jobs.sacct"), SACCT);
    myrmex("ingest", "--input", dump, "--out", site.resolve("tables")).assertSucceeded();
  }

  private Outcome usage(Path tables, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of("usage", "--input", tables, "--out", folder.resolve("usage")),
                Stream.of(options))
            .toArray());
  }

  private JsonNode figures() throws IOException {
    return summary(folder.resolve("usage"));
  }

  private List<String> rows(String file) throws IOException {
    return Files.readAllLines(folder.resolve("usage").resolve(file)).stream().skip(1).toList();
  }

  private Path tablesOf(String swf) throws IOException {
    Path log = Files.writeString(folder.resolve("log.swf"), swf);
    myrmex("ingest", "--input", log, "--out", folder.resolve("tables")).assertSucceeded();
    return folder.resolve("tables");
  }

  @Test
  void givesTheFiguresOfTheRunsThatEnded() throws IOException {
    Outcome outcome = usage(site.resolve("tables"));

    outcome.assertSucceeded();
    assertThat(outcome.out())
        .contains("1 run hit the wall time, and took 16 core-hours, 73% of all.");
    assertThat(
            Stream.of(
                "jobs",
                "core_hours",
                "gpu_hours",
                "mean_wait_s",
                "timeout_jobs",
                "timeout_core_hours",
                "running_jobs"))
        .map(key -> Outcome.text(folder.resolve("usage"), "/" + key))
        .containsExactly("3", "22.0", "4.0", "3600.0", "1", "16.0", "1");
    assertThat(figures().get("waiting_jobs").asInt()).isEqualTo(3);
    assertThat(figures().at("/load/capacity/cores").asInt()).isEqualTo(12);
    assertThat(figures().get("utilisation").asDouble()).isCloseTo(30 / 48.0, within(0.01));
    assertThat(rows("users.csv"))
        .containsExactly(
            "bartek,1,16,0.727273,4,3600,1,0,16,0,0,0,,,",
            "annika,2,6,0.272727,0,3600,0,1,0,2,0,0,1,2,4");
    assertThat(rows("accounts.csv").get(1)).startsWith("'=1+1,2,6,");
    assertThat(rows("waits.csv")).contains("queue,gpu,1,3600,3600,3600,3600,3600,0,0,1800,1800");
    assertThat(rows("load.csv")).contains("cluster,,2026-06-01T02:00:00Z,1780279200,8,2");
    assertThat(figures().get("findings").findValuesAsText("kind"))
        .containsExactly("timeouts", "failures", "idle_while_waiting");
  }

  @Test
  void aRangeHasTheLoadOfRunsThatStartedBeforeIt() throws IOException {
    usage(
            site.resolve("tables"),
            "--since",
            "2026-06-01T02:00",
            "--until",
            "2026-06-01T03:59",
            "--cores",
            18)
        .assertSucceeded();

    assertThat(figures().get("jobs").asInt()).isEqualTo(1);
    assertThat(figures().get("utilisation").asDouble()).isCloseTo(0.5, within(1e-9));
    assertThat(folder.resolve("usage/report.html")).content().contains("limited to the time from");
  }

  @Test
  void anAnonymousReportNamesNobodyAndNoFolder() throws IOException {
    Path out = folder.resolve("annika");
    myrmex(
            "run",
            "--input",
            site.resolve("jobs.sacct"),
            "--anonymise",
            "--skip",
            "forecast",
            "--out",
            out)
        .assertSucceeded();

    try (Stream<Path> files = Files.list(out.resolve("usage"))) {
      assertThat(
              Stream.concat(
                  Stream.of(out.resolve("report.html")),
                  files.filter(file -> !file.toFile().getName().startsWith("_"))))
          .hasSizeGreaterThan(9)
          .allSatisfy(
              file ->
                  assertThat(Files.readString(file))
                      .doesNotContain("annika", "bartek", "carmela", "chemlab", site.toString()));
    }
    assertThat(out.resolve("report.html"))
        .content()
        .contains("1 run of user #1", "account #1", "queue #1");
  }

  @Test
  void whatSwfLeavesOutIsUnknown() throws IOException {
    usage(tablesOf("1 100 -1 1000 4 -1 -1 -1 -1 -1 -1 1 1 -1 -1 -1 -1 -1\n"), "--cores", 8)
        .assertSucceeded();

    assertThat(figures().get("utilisation").asDouble()).isCloseTo(0.5, within(1e-9));
    for (String key :
        List.of("mean_wait_s", "timeout_jobs", "timeout_core_hours", "gpu_hours", "running_jobs")) {
      assertThat(figures().get(key).isNull()).as(key).isTrue();
    }
    assertThat(rows("waste.csv")).allMatch(row -> row.endsWith("-hours,,,,,0,0"));
    assertThat(folder.resolve("usage/report.html"))
        .content()
        .contains("This log cannot show timeouts", "bad enough to be a finding")
        .doesNotContain("the costliest first");
  }

  @ParameterizedTest
  @CsvSource({"16, 16, stated", "2, 4, peak"})
  void anSwfHeaderGivesTheCapacityUnlessTheJobsContradictIt(int stated, int cores, String basis)
      throws IOException {
    usage(
            tablesOf(
                "; MaxProcs: "
                    + stated
                    + "\r\n1 0 0 900 4 -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\r\n"))
        .assertSucceeded();

    assertThat(figures().at("/load/capacity/cores").asInt()).isEqualTo(cores);
    assertThat(figures().at("/load/capacity/basis").asText()).isEqualTo(basis);
  }

  @Test
  void anSwfRunThatWasStoppedAtItsLimitIsATimeout() throws IOException {
    String job = "%d 0 0 %d 1 -1 -1 1 3600 -1 %d 1 1 -1 -1 -1 -1 -1\n";
    usage(
            tablesOf(
                job.formatted(1, 3570, 0)
                    + job.formatted(2, 3630, 5)
                    + job.formatted(3, 3600, 1)
                    + job.formatted(4, 3000, 0)))
        .assertSucceeded();

    assertThat(figures().get("timeout_jobs").asInt()).isEqualTo(2);
    assertThat(figures().get("timeout_core_hours").asDouble()).isCloseTo(2, within(1e-9));
  }

  @Test
  void refusesWhatItCannotUse() {
    usage(site.resolve("tables"), "--cores", "0").assertRefused("--cores is \"0\"");
    usage(site.resolve("tables"), "--cores", "4,096").assertRefused("a whole number");
    usage(site.resolve("tables"), "--since", "2027-01-01").assertRefused("no job in", "--since");
    usage(site.resolve("jobs.sacct")).assertRefused("has no job_runs table", "ingest");
    assertThat(folder.resolve("usage")).doesNotExist();
  }
}
