package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwfIngestTest {
  static final String JOB = "1 10 5 60.5 4 30.25 100 4 3600 -1 1 7 8 -1 2 -1 -1 -1\n";

  @Test
  void goodJobsAreKeptWhateverIsAroundThem(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "swf");
    String rest = " -1 -1 -1 -1 -1 %d -1 -1 -1 -1 -1 -1 -1";
    site.write(
        "log.swf.gz",
        "\ufeff; MaxJobs: 2\r\n; UnixStartTime: 1000\r\n\r\n"
            + JOB
            + JOB
            + String.join(
                "\n",
                "  2\t20 -1 0 1" + rest.formatted(0) + " 9 extra",
                "3 30 0 ten 1" + rest.formatted(1),
                "4 30 0 -1 1" + rest.formatted(5),
                "5 30 0 10 -1" + rest.formatted(5),
                "6 30 0 10",
                "7 40 0 30 2" + rest.formatted(1),
                "7 40 0 10 2" + rest.formatted(2),
                "7 40 50 20 2" + rest.formatted(3)));

    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows(
                "select job_id, user, queue, submit_s, start_s, end_s, cores, cpu_time_s, memory_bytes, outcome from job_runs"))
        .containsExactly(
            "1 7 2 1010.0 1015.0 1075.5 4 121.0 409600.0 finish",
            "2 null null 1020.0 1020.0 1020.0 1 null null fail",
            "7 null null 1040.0 1040.0 1070.0 2 null null finish");
    assertThat(site.rows("select extra from swf_jobs where job = 2")).containsExactly("9 extra");
    assertThat(site.summary("/counts"))
        .isEqualTo(
            "{'jobs_never_ran':1,'jobs_without_processors':1,'repeated_records':1,'partial_records':2,'series':2}");
    assertThat(site.out().resolve("rejected/swf_jobs-part-00000.csv"))
        .content()
        .contains(",7,\"field 4 (run_s)", ",10,\"the line has 4 of")
        .hasLineCount(3);
  }

  private static String job(int number, int submit, int user) {
    return "%d %d 0 60 4 -1 -1 4 60 -1 1 %d 1 -1 1 -1 -1 -1\n".formatted(number, submit, user);
  }

  @Test
  void twoMachinesThatShareNumbersHaveJobsOfTheirOwn(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "swf");
    site.write("a.swf", job(1, 0, 1) + job(2, 50, 1));
    site.write("b.swf", job(1, 0, 9) + job(2, 70, 1));

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select job_id, run, \"user\", submit_s from job_runs"))
        .containsExactly("1 0 1 0.0", "1#2 0 9 0.0", "2 0 1 50.0", "2#2 0 1 70.0");
  }

  @Test
  void theCutPartsOfOneLogGiveEachJobOnceAndAtItsTime(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "swf");
    site.write("1.swf", "; UnixStartTime: 1000\n" + job(1, 0, 1) + job(2, 10, 1));
    site.write("2.swf", job(2, 10, 1) + job(3, 20, 1));
    site.write("3.swf", job(4, 30, 1));
    site.write("4.swf", "; UnixStartTime: 1030\n" + job(4, 0, 1) + job(5, 10, 1).strip());

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select job_id, submit_s from job_runs"))
        .containsExactly("1 1000.0", "2 1010.0", "3 1020.0", "4 1030.0", "5 1040.0");
  }

  @Test
  void aFileOfAnotherFormatIsRefusedByName(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "swf");
    Path file = site.write("19700101", PbsIngestTest.log("Q;1;queue=q"));
    site.assertRefused(site.ingest(file), file.toString(), "holds no swf trace");
  }
}
