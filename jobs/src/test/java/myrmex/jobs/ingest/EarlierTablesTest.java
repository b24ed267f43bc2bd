package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.curves;
import static myrmex.jobs.ingest.PbsLines.record;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.JobRun;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.jobs.Outcome;
import myrmex.jobs.output.DyingFileSystem;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tables as release 0.1.0 wrote them, with a step of an hour. On a, job 1 is suspended while job 2
 * runs, and then hits its wall time. Job 3 asks for pmem, and job 4 still runs on c.
 */
class EarlierTablesTest {
  @Test
  void theyOpenAndAnAppendMendsWhatIsDerived(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "pbs");
    FileUtils.copyDirectory(
        new File(EarlierTablesTest.class.getResource("pbs-tables-0.1.0").toURI()),
        site.out().toFile());
    Outcome.myrmex("report", site.out()).assertSucceeded();
    assertThat(site.out().resolve("report.html")).content().contains("Cores in use");
    List<JobRun> runs = new ArrayList<>();
    JobRuns.read(datasetOf(site), runs::add);
    assertLacksTheLaterColumns(site, 3);
    assertThat(runs).extracting(JobRun::cores).containsExactly(4L, 4L, 2L);

    site.ingest(site.write("20241027", record(4, "Q", 5, "queue=q")), "--append").assertSucceeded();

    assertThat(site.rows(curves("cores"))).containsExactly("a 4 4 4 0", "b 2 0 0 0", "c 1 1");
    assertThat(
            site.rows(
                "select job_id, core_time_s / 3600, requested_memory_bytes, outcome from job_runs order by 1"))
        .containsExactly("1.s 8.0 null timeout", "2.s 4.0 null finish", "3.s 2.0 2048.0 finish");
    assertThat(site.rows("select job_id from running_jobs")).containsExactly("4.s");
  }

  private static Dataset datasetOf(Site site) {
    return new Dataset(new Configuration(), new org.apache.hadoop.fs.Path(site.out().toUri()));
  }

  private static void assertLacksTheLaterColumns(Site site, int runs) throws IOException {
    List<Row> rows = new ArrayList<>();
    Table columns = JobRuns.TABLE.select("job_id", "account", "gpus", "eligible_s", "cause");
    datasetOf(site).scan(columns, row -> rows.add(row.copy()));
    datasetOf(site).scan(JobRuns.UNSTARTED, row -> rows.add(row.copy()));
    assertThat(rows)
        .hasSize(runs)
        .allMatch(row -> !row.isNull(0) && IntStream.range(1, 5).allMatch(row::isNull));
  }

  /**
   * Commit b0ed4d3 wrote these, with checkpoints and a step of 6 hours. A job of 4 cores and a GPU
   * waits and then runs on each of nine days, and job 99 is deleted in the queue.
   */
  @Test
  void anAppendGivesEveryPeriodTheLaterColumns(@TempDir Path folder) throws Exception {
    Site site = new Site(folder, "pbs");
    FileUtil.unZip(
        EarlierTablesTest.class.getResourceAsStream("pbs-tables-b0ed4d3.zip"), site.out().toFile());
    assertLacksTheLaterColumns(site, 9);

    site.write("20241104", PbsLines.end(220, 222, 9, "account=lab exec_host=a/0"));
    Outcome first = site.ingest(site.in(), "--append");

    first.assertSucceeded();
    assertThat(first.err()).contains("deriving all tables again, because another release");
    assertThat(site.rows("select account, count(*), sum(gpus) from job_runs group by 1"))
        .containsExactly("lab 10 9");
    assertThat(site.rows("select job_id from unstarted_jobs")).containsExactly("99.s");
    site.write("20241105", PbsLines.end(244, 246, 10, "exec_host=a/0"));
    assertThat(site.ingest(site.in(), "--append").err()).contains("keeping the derived tables");
  }

  @Test
  void aKillDuringTheirFirstAppendLosesNothing(@TempDir Path folder) throws Exception {
    List<List<Object>> results = new ArrayList<>();
    for (int changes = 4, exitCode = 1; exitCode != 0; changes += 4) {
      Site site = new Site(folder.resolve("killed-at-" + changes), "pbs");
      FileUtils.copyDirectory(
          new File(EarlierTablesTest.class.getResource("pbs-tables-0.1.0").toURI()),
          site.out().toFile());
      Path log = site.write("20241027", record(4, "Q", 5, "queue=q"));

      IngestTool dying = new IngestTool();
      dying.setConf(DyingFileSystem.after(changes));
      exitCode =
          Outcome.of(dying, "--format=pbs", "--input", log, "--out", site.out(), "--append")
              .exitCode();
      if (exitCode != 0) {
        site.ingest(log, "--append").assertSucceeded();
      }

      assertThat(site.out().resolve(DatasetManifest.FILE)).exists();
      assertThat(site.summary("/files")).isEqualTo("2");
      results.add(site.contents());
    }
    assertThat(results).hasSizeGreaterThan(4).containsOnly(results.get(results.size() - 1));
  }
}
