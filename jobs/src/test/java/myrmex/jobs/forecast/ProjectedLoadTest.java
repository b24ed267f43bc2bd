package myrmex.jobs.forecast;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectedLoadTest {
  /** At the end, job 3 runs, the array waits, and job 5 is held. */
  private static final String SACCT =
      """
      JobID|User|Partition|State|Submit|Eligible|Start|End|Elapsed|Timelimit|NCPUS|NodeList
      1|ann|cpu|COMPLETED|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T00:00:00|2026-06-01T01:00:00|01:00:00|02:00:00|4|n1
      2|bob|gpu|COMPLETED|2026-06-01T00:00:00|2026-06-01T00:30:00|2026-06-01T01:00:00|2026-06-01T03:58:00|02:58:00|09:00:00|8|n2
      3|ann|cpu|RUNNING|2026-06-01T03:00:00|2026-06-01T03:00:00|2026-06-01T03:00:00|Unknown|00:59:00|02:30:00|2|n1
      4_[1-3]|bob|gpu|PENDING|2026-06-01T03:00:00|2026-06-01T03:00:00|Unknown|Unknown|00:00:00|02:00:00|5|None assigned
      5|bob|gpu|PENDING|2026-06-01T03:00:00|Unknown|Unknown|Unknown|00:00:00|02:00:00|64|None assigned
      """;

  @TempDir static Path site;
  @TempDir Path folder;

  @BeforeAll
  static void ingest() throws IOException {
    Path dump = Files.writeString(site.resolve("jobs.sacct"), SACCT);
    myrmex("ingest", "--input", dump, "--out", site.resolve("tables")).assertSucceeded();
  }

  /** The last point, by the curve's name and the metric. */
  private Map<String, Double> last(String kind, String metric, TimeRange range) {
    Curves curves =
        new Curves(new org.apache.hadoop.fs.Path(site.resolve("tables").toUri()), kind, range);
    return Probe.of(
        folder.resolve("out"),
        workspace -> {
          CurveTable table = ProjectedLoad.write(curves.open(workspace), curves, metric, workspace);
          Map<String, Double> values = new TreeMap<>();
          List<String> metrics = table.metrics();
          for (Curve curve : table.load()) {
            for (int m = 0; m < metrics.size(); m++) {
              values.put(curve.name() + " " + metrics.get(m), curve.values()[m][curve.size() - 1]);
            }
          }
          return values;
        });
  }

  @Test
  void projectsTheJobsThatStillRun() {
    assertThat(last("cluster", "running_cores", TimeRange.ALL))
        .hasSize(2 + 3 * 12)
        .containsEntry("cluster held_to_limits_0", 2.0)
        .containsEntry("cluster held_to_limits_3600", 2.0)
        .containsEntry("cluster held_to_limits_7200", 0.0);
  }

  @Test
  void projectsEachQueueWithoutItsHeldJobs() {
    assertThat(last("queue", "waiting_cores", TimeRange.ALL))
        .hasSize(2 * (2 + 3 * 12))
        .containsEntry("gpu waiting_cores", 15.0)
        .containsEntry("gpu unserved_0", 15.0)
        .containsEntry("cpu unserved_0", 0.0)
        .containsEntry("cpu held_0", 2.0);
  }

  @Test
  void hasInARangeTheJobsThatStartedBeforeItAndNotTheirEnds() {
    long since = Instant.parse("2026-06-01T01:30:00Z").toEpochMilli() * 1000;

    assertThat(last("cluster", "running_cores", new TimeRange(since, since + 1_800_000_000L)))
        .containsEntry("cluster held_to_limits_0", 8.0)
        .containsEntry("cluster held_to_limits_14400", 8.0);
  }

  @Test
  void hasNoneForOtherMetrics() {
    assertThat(ProjectedLoad.of("cpu_pct")).isEmpty();
  }
}
