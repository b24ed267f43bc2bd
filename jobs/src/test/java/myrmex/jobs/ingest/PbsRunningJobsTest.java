package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.at;
import static myrmex.jobs.ingest.PbsLines.curves;
import static myrmex.jobs.ingest.PbsLines.end;
import static myrmex.jobs.ingest.PbsLines.record;
import static myrmex.jobs.ingest.PbsLines.start;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The newest part of a log, and starts that no record ends. */
class PbsRunningJobsTest {
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "pbs");
  }

  private void ingest(String step, String... lines) throws IOException {
    site.write("log", String.join("", lines));
    site.ingest(site.in(), "--step", step, "-D", "mapreduce.job.reduces=2").assertSucceeded();
  }

  private static String on(String slots, int hours) {
    return "exec_host=" + slots + " Resource_List.walltime=" + hours + ":00:00";
  }

  @Test
  void everyNodeHasItsLoadUpToTheWholeOfTheLastSlot() throws Exception {
    ingest(
        "1h",
        start(0, 1, "user=ann " + on("a/0-3", 9)),
        start(0, 2, on("b/0-3", 9)),
        start(0, 3, on("c/0*2", 2)),
        start(0, 4, on("d/0*2", 1)),
        record(0.5, "a", 4, "Resource_List.walltime=05:00:00"),
        end(0, 1, 2, on("b/0-3", 9)),
        record(1, "z", 3, ""),
        start(1, 5, on("c/0*8", 9)),
        start(2, 6, on("a/4-5", 9)),
        record(3.25, "Q", 7, "queue=q"));

    assertThat(site.rows(curves("cores")))
        .containsExactly("a 4 4 6 6", "b 4 0 0 0", "c 2 8 8 8", "d 2 2 2 2");
    assertThat(site.rows("select job_id from job_runs")).containsExactly("2.s");
    assertThat(
            site.rows(
                "select job_id, \"user\", cores, duration_s / 3600, requested_time_s / 3600, suspended from running_jobs order by 1"))
        .containsExactly(
            "1.s ann 4 3.25 9.0 false",
            "3.s null 2 1.0 2.0 true",
            "4.s null 2 3.25 5.0 false",
            "5.s null 8 2.25 9.0 false",
            "6.s null 2 1.25 9.0 false");
  }

  @Test
  void aStartThatIsNeverFollowedUpEndsAtTheFirstSignThatItsJobIsGone() throws Exception {
    ingest(
        "1h",
        start(0, 1, on("overdue/0-3", 1)),
        start(0, 2, on("taken/0-3+withit/0-3", 99)),
        start(0, 3, on("deleted/0-3", 99)),
        start(0, 4, on("rerun/0-3", 99)),
        start(0, 5, on("failed/0-3", 99)),
        record(1, "R", 4, ""),
        start(1, 5, on("second/0-3", 99)),
        end(2, 3, 6, on("taken/3", 1)),
        record(3, "D", 3, "requestor=ann"),
        record(4, "Q", 7, "queue=q"));

    assertThat(site.rows(curves("cores")))
        .containsExactly(
            "deleted 4 4 4 0",
            "overdue 4 0 0 0",
            "rerun 4 0 0 0",
            "second 4 4 4",
            "taken 4 4 1 0",
            "withit 4 4 0 0");
    assertThat(site.rows("select job_id, hosts from running_jobs")).containsExactly("5.s second");
    assertThat(site.summary("/counts/stale_starts")).isEqualTo("3");
  }

  @Test
  void withoutAWallTimeAStartHoldsForAWeekAndNotWhereTheLogIsMissing() throws Exception {
    StringBuilder log = new StringBuilder(start(0, 1, "exec_host=a/0"));
    for (int hour = 12; hour < 10 * 24; hour += 12) {
      log.append(record(hour, "L", 0, "licences"));
    }
    ingest("1h", log + start(240, 2, "exec_host=b/0"), start(1000, 3, "exec_host=c/0"));

    assertThat(
            site.rows(
                "select series, round(sum(cores)) from series where kind = 'node' group by 1 order by 1"))
        .containsExactly("a 168.0", "b 1.0", "c 1.0");
    assertThat(site.rows("select job_id from running_jobs")).containsExactly("3.s");
  }

  @Test
  void aLineThatIsStillBeingWrittenWaitsForTheNextAppend() throws Exception {
    String ended = end(0, 1, 1, "exec_host=a/0 resources_used.cput=1800");
    site.write("20241025", start(0, 1, on("a/0", 9)));
    for (int written : new int[] {5, ended.length() - 2}) {
      site.write("20241026", ended.substring(0, written));
      site.ingest(site.in(), "--append", "--max-rejected", 0).assertSucceeded();
      assertThat(site.summary("/tables")).contains("'job_runs':0", "'running_jobs':1");
      assertThat(site.summary("/counts/unfinished_lines")).isEqualTo("1");
    }

    site.write("20241026", ended);
    site.ingest(site.in(), "--append").assertSucceeded();

    assertThat(site.rows("select cpu_time_s from job_runs")).containsExactly("1800.0");
    assertThat(site.summary("/tables")).contains("'pbs_records':2", "'running_jobs':0");
    assertThat(site.summary("/counts/unfinished_lines")).isEqualTo("0");
  }

  @Test
  void runForecastsTheBusyCoresFromTheEndOfTheLogAndSchedulesNothing() throws Exception {
    site.write(
        "log",
        end(0, 1, 1, "exec_host=a/0-7+b/0-7 resources_used.cput=57600")
            + start(2, 2, on("a/0-7", 9))
            + record(4, "Q", 3, "queue=q"));

    site.command("run", site.in(), "--epochs", 1, "--k", 1).assertSucceeded();

    try (DuckTables forecast = new DuckTables(site.out().resolve("forecast"))) {
      assertThat(
              forecast.rows(
                  "select series, time, round(forecast)::int from outlook where horizon = 1 order by 1"))
          .containsExactly("a " + at(4) + " 8", "b " + at(4) + " 0");
    }
    Path classic = site.folder().resolve("classic");
    Outcome.myrmex(
            "forecast",
            "--input",
            site.out().resolve("ingest"),
            "--design",
            "classic",
            "--epochs",
            1,
            "--k",
            1,
            "--out",
            classic)
        .assertSucceeded();
    assertThat(Outcome.text(classic.resolve("clusters"), "/metric")).isEqualTo("cpu_pct");
    assertThat(site.summary("/stages/schedule/skipped")).contains("jobs are parallel");
    assertThat(site.out().resolve("report.html"))
        .content()
        .contains("1 running job", "Jobs that still run count too")
        .doesNotContain("proven optimal", "CPU utilisation");
    Outcome.myrmex(
            "schedule",
            "--tasks",
            site.out().resolve("ingest"),
            "--out",
            site.folder().resolve("plan"))
        .assertRefused("jobs are parallel", "each task on one VM");
    // The 0 cores of an idle node must not pass for a share of a VM.
    Outcome.myrmex(
            "schedule",
            "--tasks",
            Files.writeString(site.folder().resolve("tasks.csv"), "id,duration\nt,1\n"),
            "--fleet",
            Files.writeString(
                site.folder().resolve("fleet.csv"),
                "count,speed,cpu,memory,price,background\n1,1,1,1,1,b\n"),
            "--forecast",
            site.out().resolve("forecast"),
            "--out",
            site.folder().resolve("plan"))
        .assertRefused("background_full");
  }
}
