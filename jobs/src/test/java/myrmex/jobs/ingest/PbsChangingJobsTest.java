package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.curves;
import static myrmex.jobs.ingest.PbsLines.end;
import static myrmex.jobs.ingest.PbsLines.record;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.JobRun;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose E record does not tell the whole story. */
class PbsChangingJobsTest {
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "pbs");
  }

  private void ingest(String step, String... lines) throws IOException {
    site.write("log", String.join("", lines));
    site.ingest(site.in(), "--step", step, "--max-rejected", 0).assertSucceeded();
  }

  private List<JobRun> submissions() throws IOException {
    List<JobRun> runs = new ArrayList<>();
    JobRuns.read(
        new Dataset(new Configuration(), new org.apache.hadoop.fs.Path(site.out().toUri())),
        runs::add);
    return runs;
  }

  @Test
  void aSuspendedJobGivesUpItsCoresAlsoInTheHourThatTheClocksRepeat() throws Exception {
    // Both z and r are stamped 02:30.
    String log =
        end(23.5, 24, 3, "exec_host=a/0*6")
            + record(24.5, "z", 1, "resources_used.walltime=00:30:00")
            + end(24.5, 24.75, 2, "exec_host=a/0*6 resources_used.cput=00:45:00")
            + record(24.9, "Q", 4, "queue=q")
            + record(25.5, "r", 1, "")
            + end(24, 26, 1, "exec_host=a/0*6 resources_used.cput=06:00:00");
    site.write("log copy", log);
    ingest("30m", log);

    assertThat(site.rows(curves("cores"))).containsExactly("a 6 6 3 0 6");
    assertThat(site.rows(curves("cpu_pct"))).containsExactly("a - 100 50 0 100");
    assertThat(
            site.rows(
                "select end_s - start_s, duration_s, core_time_s, cpu_pct from job_runs where job_id = '1.s'"))
        .containsExactly("7200.0 3600.0 21600.0 100.0");
  }

  @Test
  void nodesThatAreReleasedEarlyAreFreeFromThen() throws Exception {
    String both = "exec_vnode=(a:ncpus=2)+(b:ncpus=6) ";
    ingest(
        "1h",
        record(1, "u", 1, both),
        record(1, "c", 1, "exec_vnode=(a:ncpus=2)"),
        record(3, "e", 1, "exec_vnode=(a:ncpus=2)"),
        end(0, 3, 1, both + "resources_used.cput=06:00:00 resources_used.walltime=03:00:00"));

    assertThat(site.rows(curves("cores"))).containsExactly("a 2 2 2", "b 6 0 0");
    assertThat(site.rows("select cores, duration_s, core_time_s / 3600, cpu_pct from job_runs"))
        .containsExactly("8 10800.0 12.0 50.0");
    assertThat(submissions()).extracting(JobRun::cores).containsExactly(4L);
  }

  @Test
  void aWallTimeCountsUnlessItRestarted() throws Exception {
    String used = "exec_host=a/0 resources_used.cput=1800 resources_used.walltime=";
    ingest("1h", end(0, 1, 1, used + 600), end(1, 1.51, 2, used + 1800));

    assertThat(site.rows("select duration_s, round(cpu_pct, 6) from job_runs order by job_id"))
        .containsExactly("3600.0 50.0", "1836.0 100.0");
  }

  @Test
  void aKillForALimitIsToldByEachServersOwnStatus() throws Exception {
    String pbs = "exec_vnode=(a:ncpus=1) Resource_List.walltime=01:00:00 Exit_status=";
    String torque = "exec_host=a/0 Exit_status=";
    ingest(
        "1h",
        end(0, 1, 1, pbs + -29),
        end(0, 1, 2, torque + -11),
        end(0, 1, 3, pbs + "271 resources_used.walltime=01:00:00"),
        end(0, 1, 4, pbs + "271 resources_used.walltime=00:59:00"),
        end(0, 1, 5, pbs + -24),
        end(0, 1, 6, pbs + -28),
        end(0, 1, 7, torque + -10),
        end(0, 1, 8, pbs + -11),
        end(0, 1, 9, pbs + -10));

    assertThat(site.rows("select string_agg(outcome, ' ' order by job_id) from job_runs"))
        .containsExactly("timeout timeout timeout kill kill kill kill fail fail");
  }

  @Test
  void theCpuTimeOfTorquesFirstHostIsNotTheJobsUtilisation() throws Exception {
    String torque = "exec_host=a/0-3+b/0-3 resources_used.cput=";
    ingest(
        "1h",
        end(0, 1, 1, torque + "03:00:00"),
        end(1, 2, 2, torque + "06:00:00"),
        end(2, 3, 3, "exec_host=a/0*4+b/0*4 resources_used.cput=02:00:00"),
        end(3, 4, 4, "exec_host=a/0-3 resources_used.cput=00:00:00"));

    assertThat(site.rows("select first_host_cpu_only, cpu_pct from job_runs order by job_id"))
        .containsExactly("true null", "false 75.0", "false 25.0", "false 0.0");
    assertThat(site.rows(curves("cpu_pct"))).containsExactly("a 75 75 25 0", "b - 75 25 0");
    assertThat(site.summary("/counts/runs_with_first_host_cpu_only")).isEqualTo("1");
    assertThat(submissions().get(0).cpuPct()).isNaN();
  }
}
