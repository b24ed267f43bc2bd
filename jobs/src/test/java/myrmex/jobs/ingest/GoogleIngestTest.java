package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The series of both Google traces, and the runs of the 2019 one. */
class GoogleIngestTest {
  @TempDir Path folder;

  private static String usage2011(int start, int end, int task, String cpu) {
    return "%d000000,%d000000,7,%d,5,%s,0.5,,,,,,,,,,,0,,\n".formatted(start, end, task, cpu);
  }

  private static String event(int time, int type, int job, int machine, int collectionType) {
    return "{'time':'%d','type':'%d','collection_id':'%d','instance_index':'0','machine_id':'%d','collection_type':'%d','resource_request':{'cpus':0.5}}\n"
        .formatted(time, type, job, machine, collectionType)
        .replace('\'', '"');
  }

  private static String usage2019(int job, int collectionType) {
    return "{'start_time':'0','end_time':'300000000','collection_id':'%d','instance_index':'0','machine_id':'5','collection_type':'%d','average_usage':{'cpus':0.25,'memory':1}}\n"
        .formatted(job, collectionType)
        .replace('\'', '"');
  }

  @Test
  void windowsAreWeightedByTimeAndGapsStay() throws Exception {
    Site site = new Site(folder, "google-2011");
    site.write(
        "task_usage.csv",
        usage2011(675, 900, 0, "5e-1")
            + usage2011(600, 675, 0, "1")
            + usage2011(1200, 1500, 0, "")
            + usage2011(1500, 1800, 0, "0")
            + usage2011(750, 1050, 1, "0.5")
            + usage2011(900, 900, 1, "9")
            + usage2011(900, 800, 1, "9"));
    site.write("task_events.csv", "0,,7,0,5,1,ann,2,9,0.125,0.25,,0\n");

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("from series order by kind, series, time"))
        .containsExactly(
            "5 machine 600 0.875 0.75 null null null",
            "5 machine 900 0.25 0.25 null null null",
            "5 machine 1200 null 0.5 null null null",
            "5 machine 1500 0.0 0.5 null null null",
            "7-0 task 600 0.625 0.5 7 ann null",
            "7-0 task 1200 null 0.5 7 ann null",
            "7-0 task 1500 0.0 0.5 7 ann null",
            "7-1 task 600 0.5 0.5 7 null null",
            "7-1 task 900 0.5 0.5 7 null null");
    assertThat(site.summary("/counts/usage_rows_without_task")).isEqualTo("2");
    assertThat(site.summary("/rejected")).isEqualTo("1");

    site.ingest(site.in(), "--overwrite", "--step", "30m").assertSucceeded();
    assertThat(site.rows("select time, round(cpu, 9) from series where series = '7-0'"))
        .containsExactly("0 0.3125");

    site.ingest(site.in(), "--overwrite", "--step", "1s").assertSucceeded();
    assertThat(site.rows("select count(*), sum(cpu) from series where series = '7-1'"))
        .containsExactly("300 150.0");
    assertThat(site.summary("/counts/usage_rows_without_task")).isEqualTo("2");

    site.ingest(site.in(), "--overwrite", "--raw-only").assertSucceeded();
    assertThat(site.summary("/tables")).isEqualTo("{'task_events':1,'task_usage':6}");
  }

  @Test
  void theOrderOf2019sLinesDoesNotMatterAndAllocSetsCountOnce() throws Exception {
    Site site = new Site(folder, "google-2019");
    List<String> events =
        new ArrayList<>(
            List.of(
                event(5, 0, 1, 0, 0),
                event(6, 1, 1, 0, 0),
                event(7, 2, 1, 0, 0),
                event(10, 3, 1, 5, 0),
                event(20, 4, 1, 5, 0),
                event(20, 0, 1, 0, 0),
                event(20, 3, 1, 6, 0),
                event(30, 6, 1, 6, 0),
                event(40, 3, 2, -1, 0),
                event(40, 5, 2, -1, 0),
                event(10, 3, 3, 5, 1),
                event(50, 7, 4, 0, 0)));
    site.write("instance_usage-000000000000.json.gz", usage2019(1, 0) + usage2019(3, 1));
    site.write(
        "jobs", "{\"time\":\"1\",\"type\":\"0\",\"collection_id\":\"1\",\"user\":\"ann\"}\n");
    site.write(
        "machine_events-000000000000.json",
        "{\"time\":\"0\",\"machine_id\":\"5\",\"type\":\"1\",\"switch_id\":\"s\"}\n");

    for (int order = 0; order < 2; order++) {
      Collections.reverse(events);
      site.write("instance_events-000000000000.json", String.join("", events));
      site.ingest(site.in(), "--overwrite").assertSucceeded();

      assertThat(
              site.rows(
                  "select job_id, run, machine_id, start_us, end_us, outcome, cpu_request from task_runs"))
          .containsExactly(
              "1 0 5 10 20 evict 0.5", "1 1 6 20 30 finish 0.5", "2 0 -1 40 40 fail 0.5");
    }
    assertThat(site.rows("from series"))
        .containsExactly("5 machine 0 0.25 1.0 null null s", "1-0 task 0 0.25 1.0 1 ann null");
    assertThat(site.summary("/counts"))
        .contains(
            "'alloc_set_events':1", "'alloc_set_usage_rows':1", "'usage_rows_without_task':0");
  }

  @Test
  void exportsThatOverlapCountOnce() throws Exception {
    Site site = new Site(folder, "google-2019");
    String run = event(10, 3, 1, 5, 0) + event(10, 6, 1, 5, 0);
    site.write("a.json", run);
    site.write("b.json", run + event(20, 0, 2, 0, 0));
    site.write("c.json", usage2019(1, 0));
    site.write("d.json", usage2019(1, 0) + usage2019(2, 0));

    site.ingest(site.in(), "--step", "1s").assertSucceeded();

    assertThat(site.rows("select job_id, outcome from task_runs")).containsExactly("1 finish");
    assertThat(site.rows("select count(*), min(cpu), max(cpu) from series where kind = 'machine'"))
        .containsExactly("300 0.5 0.5");
    assertThat(site.summary("/counts/repeated_records")).isEqualTo("3");
  }

  @Test
  void exportsOf2019ThatShareAMoveInOneMicrosecondGiveTwoRuns() throws Exception {
    Site site = new Site(folder, "google-2019");
    String move = event(20, 4, 1, 5, 0) + event(20, 0, 1, 0, 0) + event(20, 3, 1, 6, 0);
    site.write("a.json", event(10, 3, 1, 5, 0) + move);
    site.write("b.json", move + event(30, 6, 1, 6, 0).strip());

    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select machine_id, start_us, end_us, outcome from task_runs"))
        .containsExactly("5 10 20 evict", "6 20 30 finish");
  }

  @Test
  void aCsvExportGivesRunsWithoutAnOptionUnlessASpreadsheetRoundedIt() throws Exception {
    String csv =
        "time,type,collection_id,instance_index,machine_id,cpus\n10,3,1,0,5,0.5\n30,6,1,0,5,0.5\n";
    Site site = new Site(folder, "auto");
    Path rounded = site.write("rounded.csv", csv + "40,3,3.85E+11,0,5,0.5\n");
    site.assertRefused(site.ingest(rounded), rounded + " line 4", "spreadsheet has rounded");

    Path file = site.write("bquxjob_1.csv", csv);
    site.assertRefused(new Site(folder, "series").ingest(file), "--format google-2019");
    site.ingest(file).assertSucceeded();
    assertThat(site.rows("select machine_id, start_us, end_us, cpu_request from task_runs"))
        .containsExactly("5 10 30 0.5");
  }

  @Test
  void aShardThatHoldsSomethingElseIsRefused() throws Exception {
    Site site = new Site(folder, "google-2019");
    Path file = site.write("instance_events-000000000000.json", usage2019(1, 0));
    site.assertRefused(site.ingest(file), file.toString(), "holds instance_usage");
    site.write("instance_events-000000000000.json", usage2011(600, 900, 0, "1"));
    site.assertRefused(site.ingest(file), file + " line 1", "JSON object");
  }
}
