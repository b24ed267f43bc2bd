package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PbsIngestTest {
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "pbs");
  }

  /** Records, without their stamps. */
  static String log(String... records) {
    return Stream.of(records)
        .map(record -> "01/01/1970 00:00:00;" + record + "\n")
        .collect(Collectors.joining());
  }

  @Test
  void eachAttemptThatRanIsOneRowAndOtherJobsAreCounted() throws Exception {
    String ran = "user=ann group=lab queue=q qtime=900 exec_host=n1/0*2 ";
    site.write(
        "19700101",
        log(
            "Q;1.srv;queue=q",
            "R;1.srv;" + ran + "start=1000 end=1000 run_count=1",
            "R;1.srv;" + ran + "start=1000 run_count=2",
            "R;1.srv;",
            "e;1.srv;" + ran + "start=1100 end=1200",
            "E;1;" + ran + "start=1100 end=1200 Exit_status=0 resources_used.cput=00:02:30",
            "E;1.srv.site.org;" + ran + "start=1100 end=1260 Exit_status=0",
            "E;1.other;" + ran + "start=1100 end=1110 Exit_status=1",
            "E;2[].srv;" + ran + "start=1000 end=1500",
            "E;2[4].srv;" + ran + "start=1400 end=1500 Exit_status=271",
            "E;3.srv;" + ran + "start=0 end=1500",
            "E;4.srv;start=1400 end=1500",
            "D;5.srv;requestor=ann@login",
            "S;6.srv;" + ran + "start=1400",
            "S;6.srv;" + ran + "start=1450",
            "Q;7.srv;queue=q"));

    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows(
                "select job_id, run, start_s, end_s, cpu_time_s, cpu_pct, outcome from job_runs order by start_s, run, end_s"))
        .containsExactly(
            "1.srv 0 1000.0 1000.0 null null rerun",
            "1.srv 1 1000.0 null null null rerun",
            "1.other 0 1100.0 1110.0 null null fail",
            "1 2 1100.0 1200.0 150.0 75.0 finish",
            "2[4].srv 0 1400.0 1500.0 null null kill");
    assertThat(
            site.rows(
                "select distinct user, \"group\", queue, submit_s, cores, hosts from job_runs"))
        .containsExactly("ann lab q 900.0 2 n1");
    assertThat(site.summary("/counts"))
        .isEqualTo(
            "{'jobs_never_ran':3,'jobs_not_ended':1,'jobs_waiting':1,'reruns_without_usage':1,'runs_with_first_host_cpu_only':0,'array_parents':1,'repeated_records':1,'stale_starts':0,'unfinished_lines':0,'series':3}");
    assertThat(site.summary("/rejected")).isEqualTo("0");
    assertThat(site.summary("/tables/pbs_records")).isEqualTo("16");
  }

  @Test
  void aLogWhoseOnlyRecordHasNoLineEndIsRefusedWithThatCause() throws Exception {
    Path file = site.write("log", log("E;1;start=300 end=750 exec_host=a/0").strip());
    site.assertRefused(site.ingest(file), file.toString(), "has no line end");
  }

  @Test
  void aNodesSlotsAreWeightedByTimeAndIdleOnlyWhileTheLogGoesOn() throws Exception {
    site.write(
        "log",
        log(
            "E;1;start=300 end=750 exec_host=a/0*4+b/0*4 resources_used.cput=3600",
            "E;2;start=300 end=600 exec_host=a/1*12 resources_used.cput=0",
            "E;3;start=1200 end=1500 exec_host=a/0",
            "E;4;start=360000 end=360300 exec_host=a/0 resources_used.cput=150"));

    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows(
                "select series, kind, time, cpu_pct, cores from series where kind = 'node' and time not between 1800 and 3300 order by all"))
        .containsExactly(
            "a node 300 25.0 16.0",
            "a node 600 100.0 2.0",
            "a node 900 0.0 0.0",
            "a node 1200 null 1.0",
            "a node 1500 0.0 0.0",
            "a node 360000 50.0 1.0",
            "b node 300 100.0 4.0",
            "b node 600 100.0 2.0",
            "b node 900 0.0 0.0",
            "b node 1200 0.0 0.0",
            "b node 1500 0.0 0.0",
            "b node 360000 0.0 0.0");
  }

  @Test
  void ofTwoRecordsOfOneAttemptTheECounts() throws Exception {
    site.write(
        "log",
        log(
            "R;1;start=300 end=400 exec_host=a/0 run_count=1",
            "E;1;start=300 end=900 exec_host=a/0 run_count=1 Exit_status=0"));

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select end_s, outcome from job_runs")).containsExactly("900.0 finish");
  }

  @Test
  void noDayIsLostToItsCompression() throws Exception {
    String first = log("E;1;start=300 end=400 exec_host=a/0");
    site.write("19700101.gz", first);
    site.write("19700101", first + log("E;2;start=300 end=400 exec_host=a/0"));
    Path packed = site.write("19700102.bz2", "BZh9");

    site.assertRefused(site.ingest(site.in()), packed + " is compressed, but not with gzip");
    site.assertRefused(site.ingest(packed, site.in()), "Put a glob");
    Files.move(packed, packed.resolveSibling("scripts.tar.bz2"));
    site.ingest(site.in()).assertSucceeded();
    assertThat(site.rows("select job_id from job_runs")).containsExactlyInAnyOrder("1", "2");
    assertThat(site.summary("/skipped_files")).contains("an archive");
  }

  @Test
  void runSucceedsWhenNothingRan() throws Exception {
    site.write("19700101", log("Q;1.srv;queue=q"));

    site.command("run", site.in()).assertSucceeded();

    assertThat(site.summary("/stages/ingest/tables"))
        .isEqualTo(
            "{'allocations':0,'job_runs':0,'pbs_records':1,'running_jobs':0,'series':0,'unstarted_jobs':1}");
  }

  @Test
  void aDayOfAnotherFormatIsRefusedAndANoteIsSkipped() throws Exception {
    site.write("19700101", log("Q;1.srv;queue=q"));
    site.write("README", "Copied from the head node.\n");
    Path stray = site.write("19700102", SwfIngestTest.JOB);
    site.assertRefused(site.ingest(site.in()), stray + " line 1", "not a PBS accounting log");

    Files.delete(stray);
    site.ingest(site.in()).assertSucceeded();
    assertThat(site.summary("/skipped_files")).contains("README");
  }
}
