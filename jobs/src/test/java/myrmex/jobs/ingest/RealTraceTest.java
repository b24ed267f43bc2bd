package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import myrmex.etl.schema.FinishedRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.Outcome;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first shards of Google's trace, against figures that other tools computed from them. */
class RealTraceTest {
  @Test
  void givesTheKnownAnswers(@TempDir Path out) throws Exception {
    Path trace = Path.of(System.getProperty("myrmex.data", "../../shared/data"), "google-2011");
    assumeTrue(Files.isDirectory(trace), () -> trace + " is absent; set -Dmyrmex.data");

    Outcome.myrmex("ingest", "--format", "google-2011", "--input", trace, "--out", out)
        .assertSucceeded();

    assertThat(Outcome.summary(out).get("rejected").asLong()).isZero();
    try (DuckTables tables = new DuckTables(out)) {
      assertThat(
              tables.rows(
                  """
                  select count(*), count(distinct (job_id, task_index)), count(machine_id),
                         round(sum(cpu_request), 4) from task_events
                  """))
          .containsExactly("803964 274536 549266 30282.1577");
      assertThat(tables.number("select count(*) from job_events")).isEqualTo(21_342);
      assertThat(tables.number("select count(*) from machine_events")).isEqualTo(37_780);
      assertThat(tables.rows("select count(*), round(sum(cpu_rate), 6) from task_usage"))
          .containsExactly("10000 178.621239");
      assertThat(tables.number("select count(distinct (job_id, task_index, run)) from task_runs"))
          .isEqualTo(tables.number("select count(*) from task_events where event_type = 1"));
    }
    LongSummaryStatistics micros = new LongSummaryStatistics();
    FinishedRuns.read(
        new Dataset(new Configuration(), new org.apache.hadoop.fs.Path(out.toUri())),
        run -> micros.accept(run.durationMicros()));
    assertThat(micros.getCount()).isEqualTo(90_395);
    assertThat(micros.getSum() / 1e6).isCloseTo(67_460_011.03, within(0.005));
  }
}
