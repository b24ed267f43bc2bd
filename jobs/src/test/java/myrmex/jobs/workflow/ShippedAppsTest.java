package myrmex.jobs.workflow;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The applications in {@code workflows/apps}. */
class ShippedAppsTest {
  private static final Path APPS = WarmApps.SHIPPED;

  /** For the budgets that have no property. */
  private static final Map<String, String> SMALLER =
      Map.of(
          "--rows=100000", "--rows=2400",
          "--rows=20000", "--rows=3000",
          "<arg>fit</arg>", "<arg>fit</arg><arg>--steps=5</arg>",
          "<arg>train</arg>", "<arg>train</arg><arg>--steps=5</arg><arg>--days=1</arg>",
          "<arg>evaluate</arg>", "<arg>evaluate</arg><arg>--seeds=1</arg><arg>--days=1</arg>");

  private static WarmApps warm;

  @TempDir Path folder;

  @BeforeAll
  static void copyApps(@TempDir Path copy) throws IOException {
    warm = new WarmApps(copy, SMALLER);
  }

  @AfterAll
  static void stopRelaying() throws IOException {
    warm.close();
  }

  static Stream<Path> apps() throws IOException {
    try (Stream<Path> files = Files.walk(APPS)) {
      return files
          .filter(file -> file.toString().endsWith(".xml"))
          .map(Path::getParent)
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("apps")
  void eachFolderValidatesOnItsOwn(Path app) {
    Outcome outcome = myrmex("workflow", "validate", "--app", app);
    outcome.assertSucceeded();
    assertThat(outcome.out()).contains("myrmex-" + app.getFileName() + " is valid");
  }

  @Test
  void aConfigFileTakesThePlaceOfJobProperties() throws IOException {
    Path config = Files.writeString(folder.resolve("site.properties"), "format=pbs");
    myrmex("workflow", "validate", "--app", APPS.resolve("trace"), "--config", config)
        .assertRefused("the variable input is not set");
    myrmex(
            "workflow",
            "validate",
            "--app",
            APPS.resolve("trace"),
            "--config",
            config,
            "-Dinput=logs")
        .assertSucceeded();
  }

  @Test
  void aUsersFileIsNotReplacedByTheRunsSummary() throws IOException {
    Path out = Files.createDirectories(folder.resolve("out/_workflow")).getParent();
    Path own = Files.writeString(out.resolve("summary.json"), "{}");
    myrmex("workflow", "run", "--app", APPS.resolve("trace"), "--out", out)
        .assertRefused("summary.json is in the way");
    assertThat(own).hasContent("{}");
  }

  @Test
  void aStagesBadInputEndsTheRunWithItsCauseAndTheNextRunGoesOn() throws IOException {
    Path log = folder.resolve("my log.swf");
    Path out = folder.resolve("out");
    Function<Path, Outcome> run =
        app ->
            myrmex(
                "workflow",
                "run",
                "--app",
                app,
                "-Dformat=swf",
                "-Dinput=" + log,
                "-DsearchTime=100ms",
                "--out",
                out);
    // As shipped, so that the exit code and the message come from Myrmex's own process.
    Outcome failed = run.apply(APPS.resolve("trace"));
    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(failed.err()).containsPattern("myrmex: ingest: .*my log.swf");
    assertThat(myrmex("workflow", "status", out).out()).contains("KILLED");
    assertThat(out.resolve("_SUCCESS")).doesNotExist();

    Files.writeString(log, "1 0 0 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
    run.apply(warm.resolve("trace")).assertSucceeded();
    assertThat(Outcome.text(out, "/status")).isEqualTo("SUCCEEDED");
    assertThat(Outcome.summary(out).get("actions").fieldNames())
        .toIterable()
        .containsExactly(
            "ingest",
            "analyse",
            "analyse/usage",
            "analyse/replay",
            "analyse/load",
            "analyse/cluster",
            "analyse/report");
    assertThat(out.resolve("results/report.html"))
        .content()
        .contains("It was skipped")
        .doesNotContain("The schedule");
    assertThat(out.resolve("_SUCCESS")).exists();
  }

  @Test
  void dailyReadsASitesDumpsWithTheirLocalTimes() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    String dump =
        "JobID|User|State|Submit|Start|End|Elapsed|NCPUS\n7|annika|%s|2016-06-01T22:00:00|2016-06-01T23:00:00|%s|%s|4\n";
    Files.writeString(logs.resolve("20160601"), dump.formatted("RUNNING", "Unknown", "01:00:00"));
    Files.writeString(
        logs.resolve("20160602"), dump.formatted("TIMEOUT", "2016-06-02T02:00:00", "03:00:00"));
    Path usage = folder.resolve("out/results/usage");

    myrmex(
            "workflow",
            "coordinate",
            "--app",
            warm.resolve("daily"),
            "-Dlogs=" + logs,
            "-DlogZone=Europe/Berlin",
            "-Dcores=8",
            "-Danonymise=true",
            "-Dstart=2016-06-02T06:00Z",
            "-Dend=2016-06-04T00:00Z",
            "--out",
            folder.resolve("out"))
        .assertSucceeded();

    assertThat(Outcome.text(usage, "/timeout_core_hours")).isEqualTo("12.0");
    assertThat(Outcome.text(usage, "/utilisation")).isEqualTo("0.5");
    assertThat(Outcome.text(usage.resolveSibling("replay"), "/own_cores"))
        .isEqualTo(Outcome.text(usage, "/load/capacity/cores"));
    assertThat(usage.resolveSibling("report.html"))
        .content()
        .contains("1 run hit the wall time", "from 2016-06-01 21:00:00 UTC")
        .doesNotContain("annika");
  }

  @Test
  void aBadLastDayAndALateDayBothLeaveAReportOfAllThatWasRead() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    String job = "%d 0 0 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n";
    Files.writeString(logs.resolve("20160602.swf"), job.formatted(2));
    Files.writeString(logs.resolve("20160603.swf"), "no log\n");
    Path report = folder.resolve("out/results/report.html");
    Object[] command = {
      "workflow",
      "coordinate",
      "--app",
      warm.resolve("daily"),
      "-Dformat=swf",
      "-Dlogs=" + logs,
      "-Dsuffix=.swf",
      "-Dstart=2016-06-02T06:00Z",
      "-Dend=2016-06-05T00:00Z",
      "-Dretries=0",
      "-DsearchTime=100ms",
      "--out",
      folder.resolve("out")
    };
    assertThat(myrmex(command).exitCode()).isEqualTo(2);
    assertThat(report).content().contains("from 1 file,");

    Files.delete(logs.resolve("20160603.swf"));
    Files.writeString(logs.resolve("20160601.swf"), job.formatted(1));
    myrmex(command).assertSucceeded();
    assertThat(report).content().contains("from 2 files,");
    assertThat(Outcome.text(folder.resolve("out"), "/message"))
        .contains("waits for", "20160603.swf");
    myrmex("workflow", "run", "--app", APPS.resolve("daily"), "--out", folder.resolve("other"))
        .assertRefused("workflow coordinate");
  }

  @Test
  void theThermalPipelineEndsWithItsReport() {
    Path out = folder.resolve("out");
    myrmex(
            "workflow",
            "run",
            "--app",
            warm.resolve("thermal"),
            "-Dracks=2",
            "-DserversPerRack=16",
            "-DlargestJob=200",
            "-Drounds=1",
            "--out",
            out)
        .assertSucceeded();
    assertThat(out.resolve("results/report.html"))
        .content()
        .contains(
            "Racks under dqn",
            "Learning curve",
            "Reward over round-robin",
            "simulated",
            "synthetic data");
  }
}
