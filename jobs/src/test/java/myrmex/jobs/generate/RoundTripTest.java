package myrmex.jobs.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Map;
import myrmex.jobs.Outcome;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code generate} writes, {@code ingest} reads back: checked against a second reading. */
class RoundTripTest {
  private static final int ROWS = 4321;

  @TempDir Path folder;

  private DuckTables ingested(String format, int seed) throws Exception {
    Path trace = folder.resolve(format);
    Path tables = folder.resolve(format + "-tables");
    Outcome.myrmex("generate", "--format", format, "--rows", ROWS, "--seed", seed, "--out", trace)
        .assertSucceeded();
    Outcome.myrmex(
            "ingest", "--format", format, "--input", trace, "--out", tables, "--max-rejected", 0)
        .assertSucceeded();
    assertThat(Outcome.summary(tables).get("synthetic").asBoolean()).isTrue();
    assertThat(Outcome.summary(tables).get("tables").properties())
        .containsAll(Outcome.summary(trace).get("tables").properties());
    return new DuckTables(tables);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void pbsAndSwfGiveTheSameRunsInARoomThatIsNeverOverfull(int seed) throws Exception {
    String runs =
        "select submit_s, start_s, end_s, cores, floor(cpu_time_s / cores) from job_runs order by all";
    try (DuckTables pbs = ingested("pbs", seed);
        DuckTables swf = ingested("swf", seed)) {
      assertThat(pbs.rows(runs)).hasSize(ROWS).isEqualTo(swf.rows(runs));
      assertThat(
              pbs.rows(
                  "select count(distinct series), count(distinct series[:3]), round(max(cores), 6) from series where kind = 'node'"))
          .containsExactly("1152 16 24.0");
      assertThat(pbs.number("select sum(cores) * 300 from series"))
          .isCloseTo(pbs.number("select sum(cores * duration_s) from job_runs"), within(0.01));
    }
  }

  @Test
  void bothGoogleTracesGiveSeriesThatHoldAllTheirUsage() throws Exception {
    Map<String, String> used =
        Map.of(
            "google-2011",
            "cpu_rate * (end_us - start_us)) / 1e6 from task_usage",
            "google-2019",
            "average_cpu * (end_us - start_us)) / 1e6 from instance_usage");
    for (Map.Entry<String, String> format : used.entrySet()) {
      try (DuckTables tables = ingested(format.getKey(), 3)) {
        assertThat(tables.number("select sum(cpu) * 300 from series where kind = 'machine'"))
            .isCloseTo(tables.number("select sum(" + format.getValue()), within(1e-6));
        assertThat(tables.rows("select distinct outcome from task_runs"))
            .contains("finish", "evict", "running")
            .doesNotContain("unknown");
      }
    }
  }

  @Test
  void telemetryComesBackAsDuckDbReadsIt() throws Exception {
    String columns = "time, rack, cpu_pct, power_w, cpu_temp_c, inlet_temp_c from ";
    try (DuckTables tables = ingested("series", 4)) {
      assertThat(tables.rows("select series, " + columns + "series order by all"))
          .hasSize(ROWS)
          .isEqualTo(
              tables.rows(
                  "select node, "
                      + columns
                      + "'"
                      + folder.resolve("series")
                      + "/*.csv.gz' order by all"));
    }
  }
}
