package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import myrmex.jobs.Outcome;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From dumps of {@code sacct} to the common tables. In a dump, {@code @2} is the hour 2. */
class SlurmIngestTest {
  private static final long ZERO = 1_717_200_000;
  private static final String PLAIN = "JobID|State|Submit|Start|End|Elapsed|NCPUS|NodeList";

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void openSite() {
    site = new Site(folder, "slurm");
  }

  private Path write(String name, String... lines) throws Exception {
    return site.write(
        name,
        Pattern.compile("@([0-9]+)")
            .matcher(String.join("\n", lines) + "\n")
            .replaceAll(hour -> Long.toString(ZERO + 3600 * Long.parseLong(hour.group(1)))));
  }

  private void ingest(String... lines) throws Exception {
    site.ingest(write("dump", lines), "--max-rejected=0").assertSucceeded();
  }

  private static String hours(String column) {
    return "((%s - %d) / 3600)::int".formatted(column, ZERO);
  }

  @Test
  void stepsGiveTheirJobItsCpuTimeAndMemoryInAnyOrder() throws Exception {
    ingest(
        PLAIN + "|TotalCPU|NTasks|MaxRSS",
        "1.0|COMPLETED|@1|@1|@2|01:00:00|4|a|01:30:00|4|1G",
        "1|COMPLETED|@0|@1|@2|01:00:00|4|a|00:00:00||",
        "1.batch|COMPLETED|@1|@1|@2|01:00:00|4|a|30:00.000|1|3G",
        "2|COMPLETED|@0|@1|@2|01:00:00|4|a|00:00:00||",
        // Of how many tasks is this the largest?
        "3|COMPLETED|@0|@1|@2|01:00:00|4|a|04:00:00||",
        "3.0|COMPLETED|@1|@1|@2|01:00:00|4|a|04:00:00||1G",
        // Without srun, Slurm sees nothing of the second node.
        "4|COMPLETED|@0|@1|@2|01:00:00|5|b[1-2]|03:00:00||",
        "4.batch|COMPLETED|@1|@1|@2|01:00:00|3|b1|03:00:00|1|1G");

    assertThat(
            site.rows(
                "select job_id, cpu_pct, memory_bytes / 2 ** 30, first_host_cpu_only, host_cores, gpus from job_runs order by 1"))
        .containsExactly(
            "1 50.0 4.0 false 4 null",
            "2 null null false 4 null",
            "3 100.0 null false 4 null",
            "4 null null true 3+2 null");
    assertThat(
            site.rows(
                "select series, max(cores), max(cpu_pct) from series where series like 'b_' group by 1 order by 1"))
        .containsExactly("b1 3.0 100.0", "b2 2.0 null");
  }

  @Test
  void theStateGivesTheOutcomeAndTheCause() throws Exception {
    List<String> lines = new ArrayList<>(List.of(PLAIN));
    for (String state :
        List.of(
            "COMPLETED",
            "FAILED",
            "TIMEOUT",
            "OUT_OF_MEMORY",
            "NODE_FAIL",
            "PREEMPTED",
            "CANCELLED by 7",
            "REQUEUED",
            "NOVEL")) {
      lines.add(lines.size() + "|" + state + "|@0|@1|@2|01:00:00|1|a");
    }
    ingest(lines.toArray(String[]::new));

    assertThat(site.rows("select outcome, cause from job_runs order by job_id"))
        .containsExactly(
            "finish null",
            "fail null",
            "timeout null",
            "kill memory",
            "fail node",
            "kill preempted",
            "kill cancelled",
            "rerun null",
            "unknown null");
  }

  @Test
  void aRequeueIsAnotherRunAndAWrappedIdAnotherJob() throws Exception {
    ingest(
        PLAIN,
        "1|COMPLETED|@900|@901|@902|01:00:00|1|a",
        "1|PREEMPTED|@0|@1|@2|01:00:00|1|a",
        "1|COMPLETED|@2|@3|@4|01:00:00|1|a",
        "2|NODE_FAIL|@0|@1|@2|01:00:00|1|a",
        "2|FAILED|@900|@901|@902|01:00:00|1|a");

    assertThat(site.rows("select job_id, run, outcome, cause from job_runs order by 1, 2"))
        .containsExactly(
            "1 0 rerun preempted",
            "1 1 finish null",
            "1#2 0 finish null",
            "2 0 fail node",
            "2#2 0 fail null");
  }

  @Test
  void severalClustersKeepTheirJobsNodesAndQueuesApart() throws Exception {
    ingest(PLAIN + "|Cluster|Partition", "1|COMPLETED|@0|@1|@2|01:00:00|2|a|east|p");
    assertThat(site.rows("select job_id, queue, hosts from job_runs")).containsExactly("1 p a");

    site.ingest(
            write("west", PLAIN + "|Cluster|Partition", "1|COMPLETED|@0|@1|@2|01:00:00|2|a|west|p"),
            "--append")
        .assertSucceeded();

    assertThat(site.rows("select job_id, queue, hosts from job_runs order by 1"))
        .containsExactly("east/1 east/p east/a", "west/1 west/p west/a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void dailyDumpsThatOverlapCountEachJobOnce(boolean appended) throws Exception {
    String[] first = {
      PLAIN,
      "1|RUNNING|@0|@1|Unknown|23:00:00|2|a",
      "2|PENDING|@5|Unknown|Unknown|00:00:00|2|None assigned",
      "3_[1-5,9%2]|PENDING|@6|Unknown|Unknown|00:00:00|1|None assigned",
      "4|COMPLETED|@0|@1|@24|23:00:00|1|b"
    };
    String[] second = {
      PLAIN,
      "1|COMPLETED|@0|@1|@30|1-05:00:00|2|a",
      "2|RUNNING|@5|@30|Unknown|18:00:00|2|a",
      "3_1|COMPLETED|@6|@25|@26|01:00:00|1|b",
      "3_[4-5]|CANCELLED|@6|None|@27|00:00:00|1|None assigned",
      "4|COMPLETED|@0|@1|@24|23:00:00|1|b"
    };
    if (appended) {
      ingest(first);
      assertThat(site.rows("select job_id, core_time_s / 3600 from running_jobs"))
          .containsExactly("1 46.0");
      assertThat(site.summary("/counts/jobs_waiting")).isEqualTo("7");
      site.ingest(write("next", second), "--append").assertSucceeded();
    } else {
      ingest(ArrayUtils.addAll(first, second));
    }

    assertThat(site.rows("select job_id, core_time_s / 3600 from job_runs order by 1"))
        .containsExactly("1 58.0", "3_1 1.0", "4 23.0");
    assertThat(site.rows("select job_id, core_time_s / 3600 from running_jobs"))
        .containsExactly("2 36.0");
    assertThat(site.rows("select jobs, " + hours("left_s") + " from unstarted_jobs order by 1"))
        .containsExactly("2 27", "3 null");
    assertThat(
            site.rows("select max(cores), round(sum(cores) / 12) from series where series = 'a'"))
        .containsExactly("2.0 94.0");
  }

  @Test
  void aJobThatLaterDumpsHaveLostNoLongerRunsOrWaits() throws Exception {
    write(
        "1",
        PLAIN,
        "1|RUNNING|@0|@1|Unknown|23:00:00|2|a",
        "2|PENDING|@5|Unknown|Unknown|00:00:00|2|None assigned");
    write("3", PLAIN, "3|RUNNING|@60|@61|Unknown|11:00:00|2|a");

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select job_id from running_jobs")).containsExactly("3");
    assertThat(site.rows("select job_id, " + hours("end_s") + " from allocations order by 1"))
        .containsExactly("1 24", "3 72");
    assertThat(site.rows("select " + hours("left_s") + " from unstarted_jobs"))
        .containsExactly("24");
    assertThat(site.summary("/counts/stale_starts")).isEqualTo("1");
  }

  @Test
  void aRunThatTruncatedDumpsCutIsWholeAgain() throws Exception {
    write(
        "1",
        PLAIN + "|TotalCPU",
        "1|TIMEOUT|@0|@20|@24|04:00:00|2|a|10:00:00",
        "1.0|CANCELLED|@20|@20|@24|04:00:00|2|a|10:00:00");
    write(
        "2",
        PLAIN + "|TotalCPU",
        "1|TIMEOUT|@0|@24|@30|06:00:00|2|a|10:00:00",
        "1.0|CANCELLED|@24|@24|@30|06:00:00|2|a|10:00:00");

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select job_id, duration_s / 3600, cpu_pct, outcome from job_runs"))
        .containsExactly("1 10.0 50.0 timeout");
  }

  @Test
  void theFewestColumnsGiveRunsButNoNodes() throws Exception {
    ingest(
        "state|alloccpus|elapsedraw|end|jobidraw|",
        "COMPLETED|3|7200|@5|1|",
        "CANCELLED by 1|3|0|@5|2|");

    assertThat(
            site.rows(
                "select job_id, " + hours("start_s") + ", cores, hosts, submit_s from job_runs"))
        .containsExactly("1 3 3 null null");
    assertThat(site.rows("select job_id, requested_cores from unstarted_jobs"))
        .containsExactly("2 3");
    assertThat(site.rows("select max(running_cores) from series where kind = 'cluster'"))
        .containsExactly("3.0");
  }

  @Test
  void aJobThatRanWhileTheClocksWentBackNeedsTheZone() throws Exception {
    Path dump =
        write(
            "dump",
            PLAIN,
            "1|RUNNING|2024-10-27T01:00:00|2024-10-27T02:30:00|Unknown|00:10:00|1|a",
            "1|COMPLETED|2024-10-27T01:00:00|2024-10-27T02:30:00|2024-10-27T04:00:00|01:30:00|1|a",
            "2|COMPLETED|2024-10-27T01:00:00|2024-10-27T02:30:00|2024-10-27T02:10:00|00:40:00|1|a");

    site.assertRefused(site.ingest(dump), "dump", "--time-zone");
    site.ingest(dump, "--time-zone=Europe/Berlin").assertSucceeded();

    assertThat(
            site.rows(
                "select job_id, strftime(make_timestamp(start_s::bigint * 1000000), '%H:%M'), duration_s / 60 from job_runs order by 1"))
        .containsExactly("1 01:30 90.0", "2 00:30 40.0");
    assertThat(site.summary("/counts/jobs_not_ended")).isEqualTo("0");
  }

  @Test
  void aGeneratedLogHasItsRowsAndOverfillsNoNode() throws Exception {
    Outcome.myrmex("generate", "--format=slurm", "--rows=7500", "--out", site.in())
        .assertSucceeded();

    site.ingest(site.in(), "--max-rejected=0", "--step=1h").assertSucceeded();

    assertThat(site.summary("/tables/sacct_records")).isEqualTo("7500");
    assertThat(site.summary("/synthetic")).isEqualTo("true");
    assertThat(site.rows("select round(max(cores), 6) from series")).containsExactly("48.0");
    assertThat(site.rows("select distinct outcome from job_runs"))
        .containsExactlyInAnyOrder("finish", "fail", "kill", "timeout", "rerun");
    assertThat(site.rows("select distinct queue, gpus > 0 from job_runs"))
        .containsExactlyInAnyOrder("shared false", "batch false", "gpu true");
  }
}
