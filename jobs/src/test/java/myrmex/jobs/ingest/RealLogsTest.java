package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other sites' real files, against figures that other tools computed from them. */
class RealLogsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      pbs | pbs/torque-month | select count(*), count_if(type = 'E'), (select count(*) from job_runs), (select count(distinct series) from series) from pbs_records | 58904 11157 9198 359
      pbs | pbs/pbspro-sample | select count(*), (select count_if(outcome = 'rerun') from job_runs) from pbs_records | 18 1
      swf | swf | select count(*), sum(cores * duration_s)::bigint, count_if(duration_s = 0) from job_runs | 18239 474238015 173
      google-2019 | google-2019 | select count(*), count_if(cpu_capacity is null), (select count(*) from instance_usage) from machine_events | 46219 459 1
      series | telemetry | select count(*), count(distinct series), count(distinct rack) from series | 346916 465 10
      series | curves/google-2011-jobs.csv.gz | select count(*), count(distinct series) from series | 349056 1212
      """)
  void givesTheKnownAnswers(
      String format, String path, String query, String answer, @TempDir Path folder)
      throws Exception {
    Path input = Path.of(System.getProperty("myrmex.data", "../../shared/data"), path);
    assumeTrue(Files.exists(input), () -> input + " is absent; set -Dmyrmex.data");
    Site site = new Site(folder, format);

    site.ingest(input, "--max-rejected", 0).assertSucceeded();

    assertThat(site.rows(query)).containsExactly(answer);
  }
}
