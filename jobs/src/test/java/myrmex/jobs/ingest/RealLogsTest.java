package myrmex.jobs.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other sites' real files, against figures that other tools computed from them. */
public class RealLogsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      pbs | pbs/torque-month | select count(*), count_if(type = 'E'), (select count(*) from job_runs), (select count(distinct series) from series where cores >= 0) from pbs_records | 58904 11157 9198 359
      pbs | pbs/torque-month | select round(sum(core_time_s) / 3600, 1), count_if(outcome = 'timeout'), round(sum(core_time_s) filter (first_host_cpu_only) / sum(core_time_s), 2) from job_runs | 2339162.5 443 0.56
      pbs | pbs/torque-month | select sum(cores) filter (start_s <= 1465592400), round(sum(cores * (least(end_s, 1465592700) - greatest(start_s, 1465592400))) / 300 - (select running_cores from series where kind = 'cluster' and time = 1465592400))::int from job_runs where start_s < 1465592700 and end_s > 1465592400 | 5648 0
      swf | swf | select round(sum(running_cores) * 300)::bigint, count(waiting_cores) from series where kind = 'cluster' | 474238015 0
      slurm | slurm | select count(*), (select count(*) from unstarted_jobs), count_if(outcome = 'timeout'), sum(core_time_s)::bigint, count(cpu_pct) from job_runs | 11285 419 9 259143395 0
      pbs | pbs/pbspro-sample | select count(*), (select count_if(outcome = 'rerun') from job_runs) from pbs_records | 18 1
      swf | swf | select count(*), sum(cores * duration_s)::bigint, count_if(duration_s = 0) from job_runs | 18239 474238015 173
      google-2019 | google-2019 | select count(*), count_if(cpu_capacity is null), (select count(*) from instance_usage) from machine_events | 46219 459 1
      series | telemetry | select count(*), count(distinct series), count(distinct rack) from series | 346916 465 10
      series | curves/google-2011-jobs.csv.gz | select count(*), count(distinct series) from series | 349056 1212
      """)
  void givesTheKnownAnswers(
      String format, String path, String query, String answer, @TempDir Path folder)
      throws Exception {
    Path input = real(path);
    Site site = new Site(folder, format);

    site.ingest(input, "--max-rejected", 0).assertSucceeded();

    assertThat(site.rows(query)).containsExactly(answer);
  }

  /** The daily files up to 23:00 on 10 June, local time, when 5,648 cores were busy. */
  @Test
  void theLastSlotOfALogThatIsCutHasTheBusyCores(@TempDir Path folder) throws Exception {
    Path month = real("pbs/torque-month");
    Site site = new Site(folder, "pbs");
    for (int day = 20160601; day <= 20160610; day++) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(month.resolve(day + ".gz")))) {
        String log = new String(in.readAllBytes(), UTF_8);
        int cut = log.indexOf("06/10/2016 23:");
        site.write(Integer.toString(day), cut < 0 ? log : log.substring(0, cut));
      }
    }

    site.ingest(site.in()).assertSucceeded();

    assertThat(
            Double.parseDouble(
                site.rows("select sum(cores) from series group by time order by time desc limit 1")
                    .get(0)))
        .isCloseTo(5648, withinPercentage(10));
  }

  public static Path real(String path) {
    Path input = Path.of(System.getProperty("myrmex.data", "../../shared/data"), path);
    assumeTrue(Files.exists(input), () -> input + " is absent; set -Dmyrmex.data");
    return input;
  }
}
