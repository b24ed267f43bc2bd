package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.at;
import static myrmex.jobs.ingest.PbsLines.end;
import static myrmex.jobs.ingest.PbsLines.record;
import static myrmex.jobs.ingest.PbsLines.start;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accounts, GPUs, eligible times, causes, and the jobs that did not start. */
class JobColumnsTest {
  private static final String PBS = "exec_host=a/0*2 ";
  private static final String TORQUE = "exec_host=a/0-1 ";

  @TempDir Path folder;

  private Site pbs(String... records) throws Exception {
    Site site = new Site(folder, "pbs");
    site.ingest(site.write("log", String.join("", records))).assertSucceeded();
    return site;
  }

  private static String hours(String column) {
    return "((%s - %d) / 3600)::int".formatted(column, at(0));
  }

  @Test
  void pbsJobsHaveAnAccountAndGpus() throws Exception {
    Site site =
        pbs(
            end(0, 1, 1, PBS + "group=g account=\"x y\" project=p Resource_List.ngpus=0"),
            end(0, 1, 2, PBS + "group=g project=p Resource_List.select=2:ngpus=3+ngpus=1+ncpus=1"),
            end(0, 1, 3, PBS + "group=g project=_pbs_project_default"),
            end(0, 1, 4, TORQUE + "Resource_List.nodes=2:gpus=2:ppn=1+b:gpus=1:shared+3:ppn=1"),
            end(0, 1, 5, TORQUE + "exec_gpus=a-gpu/0+a-gpu/1 Resource_List.nodes=1:gpus=1"),
            start(1, 6, PBS + "account=x Resource_List.ngpus=4"));

    assertThat(site.rows("select account, gpus from job_runs order by job_id"))
        .containsExactly("x y 0", "p 7", "g null", "null 5", "null 2");
    assertThat(site.rows("select account, gpus from running_jobs")).containsExactly("x 4");
  }

  @Test
  void pbsRunsHaveTheCauseThatTheirRecordsShow() throws Exception {
    Site site =
        pbs(
            record(0.5, "D", 6, "requestor=ann"),
            record(0.5, "D", 7, "requestor=ann"),
            record(0.5, "A", 8, ""),
            end(0, 1, 1, PBS + "Exit_status=-27"),
            end(0, 1, 2, TORQUE + "Exit_status=-10"),
            end(0, 1, 3, PBS + "Exit_status=-10"),
            end(0, 1, 4, PBS + "Exit_status=-14"),
            end(0, 1, 5, TORQUE + "Exit_status=-4"),
            end(0, 1, 6, PBS + "Exit_status=271"),
            end(0, 1, 7, PBS + "Exit_status=0"),
            end(0, 1, 8, PBS + "Exit_status=271"));

    assertThat(site.rows("select outcome, cause from job_runs order by job_id"))
        .containsExactly(
            "kill memory",
            "kill memory",
            "fail null",
            "fail node",
            "fail node",
            "kill cancelled",
            "finish null",
            "kill null");
  }

  @Test
  void aRerunIsEligibleOnceItsEarlierAttemptHasEnded() throws Exception {
    String job = PBS + "qtime=%d etime=%d".formatted(at(0), at(1));
    Site site =
        pbs(
            start(2, 2, job),
            record(3, "R", 1, "start=%d end=%d %s".formatted(at(2), at(3), job)),
            record(4, "R", 2, ""),
            record(5, "R", 3, "start=%d end=%d %s".formatted(at(2), at(5), job)),
            end(5, 6, 1, job),
            end(6, 7, 2, job),
            start(7, 3, job));

    String query = "select job_id, " + hours("eligible_s") + " from %s order by all";
    assertThat(site.rows(query.formatted("job_runs")))
        .containsExactly("1.s 1", "1.s 3", "2.s 4", "3.s 1");
    assertThat(site.rows(query.formatted("running_jobs"))).containsExactly("3.s 5");
  }

  @Test
  void pbsJobsThatWaitOrLeftAreUnstarted() throws Exception {
    String job = "user=ann group=g queue=q qtime=%d Resource_List.ncpus=8 etime=".formatted(at(0));
    Site site =
        pbs(
            record(0, "Q", 1, job.replace("=q ", "=route ") + 0),
            record(0, "Q", 1, job + at(0)),
            record(0, "Q", 2, job + 0),
            record(1, "Q", 3, "queue=route"),
            record(1, "Q", 3, "queue=q"),
            record(1, "Q", 4, "queue=q"),
            record(2, "D", 3, "requestor=ann"),
            record(3, "E", 4, job + at(1) + " start=0 end=" + at(3)),
            record(4, "R", 5, PBS + job + at(0) + " start=%d end=%d".formatted(at(1), at(4))),
            record(4, "Q", 6, job + at(0)),
            record(4, "D", 7, "requestor=ann"),
            end(4, 5, 6, PBS + job + at(0)));

    List<String> times = List.of(hours("submit_s"), hours("eligible_s"), hours("left_s"));
    assertThat(
            site.rows(
                "select job_id, account, queue, %s, jobs, requested_cores from unstarted_jobs order by 1"
                    .formatted(String.join(", ", times))))
        .containsExactly(
            "1.s g q 0 0 null 1 8",
            "2.s g q 0 null null 1 8",
            "3.s null q 1 null 2 1 null",
            "4.s g q 0 1 3 1 8",
            "5.s g q 0 4 null 1 8");
  }

  @Test
  void swfHasItsGroupForAnAccountAndItsCancelledJobs() throws Exception {
    Site site = new Site(folder, "swf");
    String job = "%d 10 %d %d %d -1 -1 4 60 -1 %d 7 8 -1 2 -1 -1 -1\n";
    site.write(
        "log.swf",
        job.formatted(1, 5, 20, 4, 5)
            + job.formatted(2, -1, 20, 4, 1)
            + job.formatted(3, 30, -1, -1, 5)
            + job.formatted(4, 5, 20, 4, 2)
            + job.formatted(4, 40, 20, 4, 3)
            + job.formatted(5, 30, -1, 4, 1));

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select job_id, account, gpus, eligible_s, cause from job_runs"))
        .containsExactly(
            "1 8 null 10.0 cancelled",
            "2 8 null null null",
            "4 8 null 10.0 preempted",
            "4 8 null 35.0 null");
    assertThat(site.rows("from unstarted_jobs")).containsExactly("3 7 8 2 10.0 10.0 40.0 1 4 60.0");
  }
}
