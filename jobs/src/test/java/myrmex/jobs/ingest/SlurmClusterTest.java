package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code sacct} of Slurm 22.05 printed, in several forms, of one set of real jobs. */
class SlurmClusterTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"line.sacct", "names.sacct", "xdmod.sacct", "jobs.json.gz", ""})
  void everyFormGivesTheJobsThatWereRun(String file) throws Exception {
    Site site = new Site(folder, "auto");
    Path dumps = Path.of(getClass().getResource("sacct").toURI());

    site.ingest(dumps.resolve(file), "--max-rejected=0").assertSucceeded();

    assertThat(
            site.rows(
                "select job_id, run, outcome, cause, core_time_s::int, hosts, gpus from job_runs order by 1, 2"))
        .containsExactly(
            "1 0 finish null 10 n01 0",
            "11 0 finish null 42 n01+n02 0", // It shrank from 4 cores to 3 after 6 of its 12 s.
            "12 0 finish null 22 n01 0", // It was suspended for 8 of its 30 s.
            "13 0 finish null 24 n01+n02 0",
            "14 0 rerun node 2253 n02 0",
            "17_1 0 finish null 3 n02 0",
            "17_2 0 finish null 3 n02 0",
            "17_3 0 finish null 3 n01 0",
            "2 0 fail null 2 n01 0",
            "3 0 finish null 3 n01 2",
            "4 0 finish null 6 n01 0",
            "5 0 timeout null 64 n01 0",
            "6 0 rerun null 12 n01 0",
            "6 1 finish null 25 n02 0",
            "7 0 kill cancelled 12 n01 0",
            "9+0 0 finish null 4 n01 0",
            "9+1 0 finish null 8 n02 0");
    assertThat(site.rows("select job_id from running_jobs order by 1"))
        .containsExactly("17_4", "17_5");
    assertThat(
            site.rows(
                "select split_part(job_id, '_', 1), jobs, left_s is null from unstarted_jobs order by 1"))
        .containsExactly(
            "14 1 true",
            "15 1 true",
            "16 1 true",
            "17 4 true",
            "18 6 false",
            "24 1 true",
            "8 1 false");
    assertThat(
            site.rows(
                "select \"user\", account, queue, requested_time_s::int, requested_memory_bytes::int, round(cpu_time_s, 2), memory_bytes::int from job_runs where job_id = '1'"))
        .containsExactly(
            "ann physics cpu 300 209715200 "
                + (file.equals("xdmod.sacct") ? "null null" : "0.97 11026432"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"xdmod.sacct", "jobs.json.gz"})
  void oddNamesAreKept(String file) throws Exception {
    Site site = new Site(folder, "slurm");

    site.ingest(Path.of(getClass().getResource("sacct/" + file).toURI())).assertSucceeded();

    assertThat(
            site.rows(
                "select job_name from sacct_records where job_id in ('3', '4') and step is null order by 1"))
        .containsExactly("a|b|c", "two\nlines");
  }
}
