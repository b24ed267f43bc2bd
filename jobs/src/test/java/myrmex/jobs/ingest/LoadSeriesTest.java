package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.at;
import static myrmex.jobs.ingest.PbsLines.end;
import static myrmex.jobs.ingest.PbsLines.record;
import static myrmex.jobs.ingest.PbsLines.start;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The curves of a job log's cluster and queues. */
class LoadSeriesTest {
  @TempDir Path folder;

  private Site ingest(String format, String step, String... lines) throws Exception {
    Site site = new Site(folder, format);
    site.ingest(site.write("log", String.join("", lines)), "--step", step).assertSucceeded();
    return site;
  }

  private static List<String> curves(Site site, String metric) throws Exception {
    return site.rows(
        """
        select series, string_agg(coalesce(format('{:g}', %s), '-'), ' ' order by time)
        from series where kind in ('cluster', 'queue') group by kind, series order by kind, series"""
            .formatted(metric));
  }

  private static String job(String queue, int cores, double submitted, double eligible) {
    return "queue=%s qtime=%d etime=%d exec_host=%s/0*%d Resource_List.ncpus=%d"
        .formatted(
            queue, at(submitted), Double.isNaN(eligible) ? 0 : at(eligible), queue, cores, cores);
  }

  private static String swf(long number, long submit, long wait, long run, int cores, int queue) {
    return "%d %d %d %d %d -1 -1 %d -1 -1 %d 1 1 -1 %d -1 -1 -1\n"
        .formatted(number, submit, wait, run, cores, cores, run < 0 ? 5 : 1, queue);
  }

  @Test
  void aSuspendedJobHoldsNoCoresAndAHeldOneWaitsForNone() throws Exception {
    Site site =
        ingest(
            "pbs",
            "1h",
            start(0, 1, job("a", 4, 0, 0)),
            record(0, "Q", 3, job("b", 100, 0, Double.NaN)),
            record(1, "z", 1, ""),
            record(2, "r", 1, ""),
            end(0, 3.5, 1, job("a", 4, 0, 0)),
            record(4, "Q", 4, job("a", 8, 4, 4)),
            start(5, 2, job("b", 2, 0, 2.5)),
            record(6.5, "L", 0, ""));

    assertThat(curves(site, "running_cores"))
        .containsExactly("cluster 4 0 4 2 0 2 2", "a 4 0 4 2 0 0 0", "b 0 0 0 0 0 2 2");
    assertThat(curves(site, "waiting_cores"))
        .containsExactly("cluster 0 0 1 2 10 8 8", "a 0 0 0 0 8 8 8", "b 0 0 1 2 2 0 0");
    assertThat(site.rows("select distinct kind from series where coalesce(cores, cpu_pct) >= 0"))
        .containsExactly("node");
    assertThat(site.rows("select count(running_cores) from series where kind = 'node'"))
        .containsExactly("0");
  }

  @Test
  void aRerunDoesNotWaitWhileItRuns() throws Exception {
    String job = job("a", 2, 0, 0);
    Site site =
        ingest(
            "pbs",
            "1h",
            record(2, "R", 1, "start=%d end=%d %s".formatted(at(1), at(2), job)),
            end(4, 5, 1, job));

    assertThat(curves(site, "running_cores")).startsWith("cluster 0 2 0 0 2");
    assertThat(curves(site, "waiting_cores")).startsWith("cluster 2 0 2 2 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NodeList", "WCKey"})
  void sacctGivesThemWithOrWithoutNodes(String column) throws Exception {
    String job = "%s|%s|2026-06-01T00:00:00|%s|%s|%d|%s|%s\n";
    String hour = "2026-06-01T0%d:00:00";
    Site site =
        ingest(
            "slurm",
            "1h",
            "JobID|Partition|Submit|Start|End|AllocCPUS|" + column + "|State\n",
            job.formatted("1", "a", hour.formatted(1), hour.formatted(2), 2, "n1", "REQUEUED"),
            job.formatted("1", "a", hour.formatted(3), hour.formatted(5), 2, "n1", "COMPLETED"),
            job.formatted("2", "b", hour.formatted(4), "Unknown", 8, "n2", "RUNNING"),
            job.formatted("3_[1-3]", "b", "Unknown", "Unknown", 1, "None assigned", "PENDING"));

    assertThat(curves(site, "running_cores"))
        .containsExactly("cluster 0 2 0 2 10", "a 0 2 0 2 2", "b 0 0 0 0 8");
    assertThat(curves(site, "waiting_cores"))
        .containsExactly("cluster 13 11 13 11 3", "a 2 0 2 0 0", "b 11 11 11 11 3");
  }

  @Test
  void anSwfLogIsIdleOverAHolidayAndHasAGapBetweenTwoLogs() throws Exception {
    long day = 86_400;
    Site site =
        ingest(
            "swf",
            "1d",
            swf(1, 0, 0, day / 2, 2, -1),
            swf(2, 3 * day, 0, day / 2, 4, -1),
            swf(3, 90 * day, 0, day, 3, -1));

    assertThat(curves(site, "running_cores")).containsExactly("cluster 1 0 0 2 3");
  }

  @Test
  void aQuietLogHasAGapOnlyWhereNothingRuns() throws Exception {
    Site site =
        ingest(
            "pbs",
            "1d",
            record(0, "Q", 3, job("a", 8, 0, 0)),
            end(0, 60, 1, job("a", 2, 0, 0)),
            end(144, 156, 2, job("a", 2, 144, 144)));

    assertThat(
            site.rows(
                "select (time - %d) // 86400, running_cores, waiting_cores from series where kind = 'cluster' order by 1"
                    .formatted(at(0))))
        .containsExactly("0 2.0 8.0", "1 2.0 8.0", "2 1.0 " + 8 * 13 / 24.0, "6 1.0 0.0");
  }

  @Test
  void aBusyLogHasNoRowsBeforeItsRecordsOrWhereTheyAreMissing() throws Exception {
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      double hour = (i < 100 ? 0 : 72) + i % 100 * 0.23;
      log.append(end(hour, hour + 0.1, i, job("a", 1, hour, hour)));
    }
    Site site = ingest("pbs", "1d", log + end(-100, 95, 200, job("b", 2, -200, -200)));

    assertThat(
            site.rows(
                "select (time - %d) / 86400 from series where kind = 'cluster' order by 1"
                    .formatted(at(0))))
        .containsExactly("0.0", "3.0");
  }

  @Test
  void unknownWaitsAreNullAndAStrayTimeIsLeftOut() throws Exception {
    Site site =
        ingest(
            "swf",
            "100s",
            swf(1, 0, -1, 150, 4, -1),
            swf(2, 300, -1, 100, 1, -1),
            swf(3, 0, -1, 2_000_000_000, 1, -1));

    assertThat(curves(site, "running_cores")).containsExactly("cluster 4 2 0 1");
    assertThat(curves(site, "waiting_cores")).containsExactly("cluster - - - -");
  }

  /** So many queues and slots that the jobs are read twice. */
  @Test
  void eachSlotIsTheMeanThatTheJobsGive() throws Exception {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder(swf(1, 0, 0, 200_000, 1, 0));
    for (int job = 2; job < 200; job++) {
      long run = random.nextInt(300) - 20L;
      log.append(
          swf(
              job,
              199_000 + random.nextInt(500),
              random.nextInt(200),
              Math.max(-1, run),
              1 + random.nextInt(9),
              1 + job % 43));
    }
    Site site = ingest("swf", "2s", log.toString());

    assertThat(
            site.rows(
                """
                with spans as (
                  select queue, start_s a, end_s b, cores running, 0 waiting from job_runs union all
                  select queue, submit_s, start_s, 0, cores from job_runs union all
                  select queue, submit_s, left_s, 0, requested_cores from unstarted_jobs),
                slots as (
                  select series, running_cores, waiting_cores, time,
                    sum(running * greatest(0, least(b, time + 2) - greatest(a, time))) / 2 r,
                    sum(waiting * greatest(0, least(b, time + 2) - greatest(a, time))) / 2 w
                  from series, spans where time > 198000 and series in ('cluster', queue) group by all)
                select count(distinct series), count_if(r != running_cores or w != waiting_cores) from slots"""))
        .containsExactly("45 0");
  }

  @Test
  void anAppendKeepsTheEarlyDaysWhileAJobGoesOnWaiting() throws Exception {
    Site site = new Site(folder, "pbs");
    site.write("first", record(0, "Q", 99, job("b", 8, 0, 0)));
    for (int day = 0; day < 21; day++) {
      String job = job("a", 2, 24 * day, 24 * day);
      site.write(
          "later-" + day,
          start(24 * day + 1, day, job) + end(24 * day + 1, 24 * day + 9, day, job));
      if (day == 19) {
        site.ingest(site.in(), "--step=6h").assertSucceeded();
        Files.setLastModifiedTime(
            site.out().resolve("series/part-900000.parquet"), FileTime.fromMillis(0));
      }
    }

    site.ingest(site.in(), "--append").assertSucceeded();

    assertThat(
            Files.getLastModifiedTime(site.out().resolve("series/part-900000.parquet")).toMillis())
        .isZero();
    Site once = new Site(folder.resolve("once"), "pbs");
    once.ingest(site.in(), "--step=6h").assertSucceeded();
    assertThat(site.contents()).isEqualTo(once.contents());
  }

  @Test
  void commandsTakeTheseCurvesOnlyByTheirKind() throws Exception {
    StringBuilder log = new StringBuilder();
    for (int hour = 0; hour < 120; hour++) {
      log.append(
          end(hour, hour + 1, hour, job(hour % 2 == 0 ? "a" : "b", 1 + hour % 5, hour, hour)));
    }
    Site site = ingest("pbs", "1h", log.toString());

    assertThat(curvesOf(site, "cluster", "nodes")).isEqualTo("2 cores");
    assertThat(curvesOf(site, "cluster", "queues", "--kind=queue", "--metric=waiting_cores"))
        .isEqualTo("2 waiting_cores");
    assertThat(curvesOf(site, "forecast", "all", "--kind=cluster", "--epochs=1"))
        .isEqualTo("1 running_cores");
    Outcome.myrmex(
            "cluster",
            "--input",
            site.out(),
            "--metric=running_cores",
            "--out",
            folder.resolve("none"))
        .assertRefused("give --kind cluster");
  }

  private String curvesOf(Site site, String command, String name, String... options)
      throws Exception {
    Path out = folder.resolve(name);
    Outcome.myrmex(
            Stream.concat(
                    Stream.of(command, "--input", site.out(), "--out", out), Stream.of(options))
                .toArray())
        .assertSucceeded();
    return Outcome.text(out, "/curves") + " " + Outcome.text(out, "/metric");
  }
}
