package myrmex.jobs.replay;

import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.Outcome.summary;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.EngineTasks;
import myrmex.jobs.stage.TimeConverter;
import myrmex.queue.policy.Policy;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayToolTest {
  /** Jobs 9 and 10 come together, 10 outruns its request, 11 has none, and 12 still runs. */
  private static final String SACCT =
      """
      JobID|User|Account|Partition|State|Submit|Start|End|Elapsed|Timelimit|NCPUS
      10|bartek|lab|cpu|COMPLETED|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T02:00:00|02:00:00|01:00:00|2
      9|annika|lab|annika-own|COMPLETED|2026-06-01T00:00:00|2026-06-01T02:00:00|2026-06-01T05:00:00|03:00:00|04:00:00|4
      12|dmitri|lab|cpu|RUNNING|2026-06-01T01:00:00|2026-06-01T05:00:00|Unknown|01:00:00|02:00:00|2
      11|carmela|lab|cpu|COMPLETED|2026-06-01T02:30:00|2026-06-01T05:00:00|2026-06-01T06:00:00|01:00:00|UNLIMITED|2
      """;

  private static final String FAULTY =
      """
      package com.example;
      import myrmex.queue.policy.*;
      public class Faulty {
        public static class Idle implements Policy { public void schedule(Cluster c) {} }
        public static class Greedy implements Policy {
          public void schedule(Cluster c) { c.waiting().forEach(c::start); }
        }
        public static class Needy extends Idle { public Needy(int size) {} }
        public static class Broken extends Idle { static int size = Integer.parseInt("x"); }
      }
      """;

  @TempDir static Path site;
  @TempDir Path folder;

  @BeforeAll
  static void ingestAndCompile() throws IOException {
    ingest(site, SACCT);
    Matcher example =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/replay.md")));
    assertThat(example.find()).isTrue();
    tool(
        "javac",
        "-proc:none",
        "-cp",
        Policy.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
        "-d",
        site.resolve("classes"),
        Files.writeString(site.resolve("ShortestFirst.java"), example.group(1)),
        Files.writeString(site.resolve("Faulty.java"), FAULTY));
    tool("jar", "cf", site.resolve("mine.jar"), "-C", site.resolve("classes"), ".");
  }

  private static void tool(String name, Object... args) {
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  private static Path ingest(Path into, String log) throws IOException {
    Path tables = into.resolve("tables");
    myrmex("ingest", "--input", Files.writeString(into.resolve("log"), log), "--out", tables)
        .assertSucceeded();
    return tables;
  }

  /** In the options, {@code @} stands for the folder of the policies. */
  private Outcome replay(Path tables, String options) {
    return myrmex(
        Stream.concat(
                Stream.of(
                    "replay", "--input", tables, "--overwrite", "--out", folder.resolve("out")),
                Stream.of(options.split(" ")).map(word -> word.replace("@", site.toString())))
            .toArray());
  }

  private Outcome replay(String options) {
    return replay(site.resolve("tables"), "--plain --own-cores 4 " + options);
  }

  private JsonNode result() throws IOException {
    return summary(folder.resolve("out"));
  }

  /** These columns of each row. */
  private List<String> rows(String file, String... columns) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("out").resolve(file));
    List<String> header = List.of(lines.get(0).split(",", -1));
    return lines.stream()
        .skip(1)
        .map(
            line ->
                Stream.of(columns)
                    .map(column -> line.split(",", -1)[header.indexOf(column)])
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Test
  void replaysEachCountedJobBesideItsLoggedWait() throws IOException {
    replay("--policy FCFS").assertSucceeded();

    assertThat(rows("jobs.csv", "job_id", "wait_s", "logged_wait_s"))
        .containsExactly("9 0 7200", "10 10800 0", "11 5400 9000");
    assertThat(result().at("/policies/fcfs/mean_wait_s").asDouble()).isEqualTo(5400);
    assertThat(result().at("/policies/fcfs/mean_bounded_slowdown").asDouble()).isEqualTo(2);
    assertThat(result().at("/logged/max_wait_s").asDouble()).isEqualTo(9000);
    assertThat(result().get("special_jobs"))
        .hasToString(
            "{\"outran_request\":1,\"without_request\":1,\"load_only\":1,\"incomplete\":0}");
  }

  @Test
  void jobsFromBeforeTheRangeStillHoldCores() throws IOException {
    replay("--policy fcfs --since 2026-06-01T01:30").assertSucceeded();

    assertThat(rows("jobs.csv", "job_id", "wait_s")).containsExactly("11 5400");
  }

  @Test
  void aJobThatWaitedWhenTheRangeBeganStillWaitsForThoseBeforeIt() throws IOException {
    replay(onOneCore("0 0 100", "10 90 100", "150 50 10"), "--plain --policy fcfs --since 150s")
        .assertSucceeded();

    assertThat(rows("jobs.csv", "job_id", "wait_s")).containsExactly("3 50");
  }

  @Test
  void jobsFromAfterTheRangeCompeteUntilTheCountedOnesHaveEnded() throws IOException {
    replay(
            onOneCore("0 0 100", "10 110 50", "30 70 20", "900 0 10"),
            "--plain --policy com.example.ShortestFirst --classpath @/classes --until 20s")
        .assertSucceeded();

    assertThat(rows("jobs.csv", "job_id", "wait_s")).containsExactly("1 0", "2 110");
    assertThat(result().at("/special_jobs/load_only").asInt()).isEqualTo(1);
  }

  /** Each job is its submit time, its wait and its run time, which it also requests. */
  private Path onOneCore(String... jobs) throws IOException {
    return ingest(
        folder,
        IntStream.range(0, jobs.length)
            .mapToObj(
                job ->
                    "%d %s 1 -1 -1 1 %s -1 1 1 1 -1 1 -1 -1 -1\n"
                        .formatted(job + 1, jobs[job], jobs[job].replaceFirst(".* ", "")))
            .collect(Collectors.joining()));
  }

  @Test
  void aSizeThatDropsAJobIsNotCompared() throws IOException {
    Outcome outcome = replay("--policy fcfs,FairShare --cores -50%,own");

    assertThat(outcome.out()).contains("without 1 job that is too large", "not comparable");
    assertThat(rows("results.csv", "cores", "policy", "jobs", "same_jobs"))
        .containsExactly(
            "2 fcfs 2 false", "2 fair-share 2 false", "4 fcfs 3 true", "4 fair-share 3 true");
    assertThat(rows("too_large.csv", "job_id", "left_out_up_to_cores")).containsExactly("9 2");
    assertThat(result().at("/policies/fcfs/jobs").asInt()).isEqualTo(2);
    assertThat(result().get("findings").findValuesAsText("kind"))
        .containsExactly("policy", "too_large", "trust");
    assertThat(folder.resolve("out/report.html")).content().contains("are not joined");
    assertThat(folder.resolve("out/jobs.csv")).doesNotExist();
  }

  /** Six weeks of pairs of jobs on one core. In the replay, the second of each waits 1,000 s. */
  private Path weeksOfPairs(int loggedWaitS) throws IOException {
    return ingest(
        folder,
        IntStream.range(0, 72)
            .mapToObj(
                job ->
                    "%d %d %d 1000 1 -1 -1 1 1000 -1 1 1 1 -1 1 -1 -1 -1\n"
                        .formatted(
                            job + 1,
                            job / 2 * 100_800,
                            job % 2 == 0 ? Math.min(0, loggedWaitS) : loggedWaitS))
            .collect(Collectors.joining()));
  }

  @ParameterizedTest
  @CsvSource({"1000, true", "9000, false", "-1, false"})
  void findingsGiveHoursOnlyIfTheReplayIsNearTheLog(int loggedWaitS, boolean trusted)
      throws IOException {
    replay(
            weeksOfPairs(loggedWaitS),
            "--plain --own-cores 1 --cores 1,2 --policy easy,fcfs --target-wait 1m")
        .assertSucceeded();

    String findings = Files.readString(folder.resolve("out/findings.csv"));
    assertThat(findings)
        .contains("with 100% more cores the mean wait falls by 100%", "it takes 2 cores (+100%)")
        .contains("no other policy that was tried gives a clearly shorter mean wait than easy");
    assertThat(findings.contains("from 8.33 min to 0 min")).isEqualTo(trusted);
    assertThat(findings.contains("not to be trusted")).isNotEqualTo(trusted);
    assertThat(result().at("/logged/mean_wait_s").isNull()).isEqualTo(loggedWaitS < 0);
  }

  /** One core is busy for two days, and then all four for an hour, twelve times. */
  @Test
  void anSwfLogIsBusyFromItsFirstSubmissionToItsLastEnd() throws IOException {
    String line = "%d %d 0 %d %d -1 -1 %4$d %3$d -1 1 1 1 -1 1 -1 -1 -1\n";
    StringBuilder log = new StringBuilder(line.formatted(1, 0, 48 * 3600, 1));
    for (int hour = 48; hour < 60; hour++) {
      log.append(line.formatted(hour, hour * 3600, 3600, 4));
    }

    replay(ingest(folder, log.toString()), "--plain --own-cores 4 --policy easy").assertSucceeded();

    assertThat(rows("results.csv", "utilisation", "logged_utilisation")).containsExactly("0.4 0.4");
  }

  @Test
  void theBaselineIsShownThoughItWasNotAskedFor() throws IOException {
    Outcome outcome = replay("--policy fcfs --cores 8");

    assertThat(outcome.out())
        .containsPattern("4 cores \\(own\\) .*\\R  easy .* baseline\\R8 cores")
        .contains("1 outran its request", "1 has no request");
    assertThat(folder.resolve("out/report.html")).content().contains(">baseline<");
    assertThat(rows("results.csv", "cores", "policy", "baseline_cores", "baseline_policy"))
        .containsExactly("8 fcfs 4 easy");
    assertThat(result().get("policies").fieldNames()).toIterable().containsExactly("fcfs");
  }

  @Test
  void withoutTheBaselinesPolicyTheFindingsSpeakOfOneThatBackfills() throws IOException {
    replay("--policy fcfs,conservative --cores own,8 --target-wait 1h").assertSucceeded();

    assertThat(result().get("findings").findValuesAsText("headline").subList(0, 2))
        .allMatch(headline -> headline.contains("under conservative"));

    replay("--policy fcfs,conservative --cores 8").assertSucceeded();

    assertThat(result().get("findings").findValuesAsText("headline"))
        .anyMatch(headline -> headline.endsWith("shorter mean wait than conservative."));
  }

  /** Each week, a stream of jobs on one of two cores keeps a job that needs both from starting. */
  @Test
  void aPolicyThatStarvesAJobIsNotRecommended() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int job = 0; job < 6 * 40; job++) {
      int place = job % 40;
      int cores = place == 1 ? 2 : 1;
      log.append(
          "%d %d 0 100 %d -1 -1 %3$d 100 -1 1 1 1 -1 1 -1 -1 -1\n"
              .formatted(job + 1, job / 40 * 604_800 + Math.max(0, 50 * place - 49), cores));
    }

    replay(
            ingest(folder, log.toString()),
            "--plain --own-cores 2 --policy com.example.ShortestFirst --classpath @/classes")
        .assertSucceeded();

    assertThat(result().at("/findings/0/headline").asText())
        .containsPattern("falls by .*, but the longest wait is .* times as long");
    assertThat(result().at("/findings/0/action").asText()).contains("starvation");
  }

  @ParameterizedTest
  @CsvSource({
    "04:00:00, 14400",
    "100:01:02, 360062",
    "1-00:00:00, 86400",
    "1-2, 93600",
    "0-1:30, 5400"
  })
  void aTargetIsReadAsSchedulersWriteIt(String typed, long seconds) {
    assertThat(new TimeConverter().convert(typed)).hasSeconds(seconds);
  }

  @ParameterizedTest
  @CsvSource({"2", "+100%", "200%"})
  void underTwiceTheLoadJobsComeInHalfTheTime(String load) throws IOException {
    replay("--policy fcfs --load " + load).assertSucceeded();

    assertThat(rows("jobs.csv", "job_id", "wait_s")).containsExactly("9 0", "10 10800", "11 9900");
    assertThat(result().at("/findings/0/headline").asText())
        .contains("100% more load", "the mean wait rises");
  }

  @Test
  void runReplaysThreeSizesWithThePseudonymsOfUsage() throws IOException {
    Path out = folder.resolve("out");
    myrmex(
            "run",
            "--input",
            site.resolve("log"),
            "--cores",
            20,
            "--anonymise",
            "--skip",
            "cluster",
            "--out",
            out)
        .assertSucceeded();

    assertThat(result().at("/stages/replay/settings/cores")).hasToString("[20,22,25]");
    assertThat(rows("replay/waits.csv", "by", "name", "logged_mean_wait_s"))
        .contains("user user #1 7200", "user user #2 0", "queue queue #1 7200");
    assertThat(rows("usage/users.csv", "user", "mean_wait_s"))
        .contains("user #1 7200", "user #2 0");
    assertThat(out.resolve("report.html")).content().contains("Sizes and policies");
    for (String file : List.of("report.html", "replay/summary.json", "replay/waits.csv")) {
      assertThat(out.resolve(file))
          .content()
          .doesNotContain("annika", "bartek", "dmitri", site.toString());
    }
  }

  @Test
  void aLogWithoutSubmitTimesIsRefusedAloneAndSkippedInRun() throws IOException {
    Path tables = ingest(folder, SACCT.replaceAll("(?m)^((?:[^|]*\\|){5})[^|]*\\|", "$1"));

    replay(tables, "--plain").assertRefused("no submit times");
    Outcome run =
        myrmex(
            "run",
            "--input",
            folder.resolve("log"),
            "--skip",
            "cluster",
            "--out",
            folder.resolve("all"));
    run.assertSucceeded();
    assertThat(run.out()).contains("the log has no submit times");
  }

  @Test
  void theDocumentedPolicyRunsAlikeOnThreadsAndAsMapTasks() throws IOException {
    replay("--policy com.example.ShortestFirst --classpath @/classes").assertSucceeded();
    List<String> onThreads = Files.readAllLines(folder.resolve("out/results.csv"));
    assertThat(rows("jobs.csv", "job_id", "wait_s")).containsExactly("9 7200", "10 0", "11 9000");

    replay(
            "-D%s=true --policy com.example.ShortestFirst --classpath @/mine.jar"
                .formatted(EngineTasks.ALWAYS_JOBS))
        .assertSucceeded();

    assertThat(Files.readAllLines(folder.resolve("out/results.csv"))).isEqualTo(onThreads);
  }

  @ParameterizedTest
  @CsvSource({
    "Absent, com/example/Absent.class",
    "Faulty, does not implement",
    "Faulty$Needy, constructor without arguments",
    "Faulty$Broken, failed at Faulty.java:9",
    "Faulty$Idle, idle for good",
    "Faulty$Greedy, cannot start while 0 are free"
  })
  void aFaultyPolicyIsNamed(String name, String cause) {
    Outcome outcome = replay("--classpath @/mine.jar --policy com.example." + name);

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err()).contains("myrmex: the policy com.example." + name, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "--policy sjf, fair-share",
    "--cores 1, no job fits",
    "'--cores 1,024', without separators",
    "--load 0, from 0.1 to 10",
    "--load -95%, from 0.1 to 10",
    "--load 20%, '+20% for that much more, or -80%'",
    "--cores 10%, '+10% for that much more, or -90%'",
    "--target-wait 4:00, 04:00:00",
    "--quantile 0.9, --target-wait",
    "--target-wait 4h --quantile 95, 95%",
    "--steps -1, --steps",
    "--classpath @/classes, give its class",
    "--classpath @/log --policy a.B, holds no class",
    "--since 2027-01-01, Choose other times"
  })
  void badUsageIsRefused(String options, String cause) {
    replay(options).assertRefused(cause);

    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void tooManyReplaysAreRefused() {
    replay(
            IntStream.range(4, 300)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",", "--cores ", "")))
        .assertRefused("the most is 240");
  }
}
