package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendTest {
  private static final String FIRST =
      PbsIngestTest.log("S;1;start=86000 exec_host=a/0", "E;2;start=600 end=900 exec_host=a/0")
          + "bad\n";
  private static final String SECOND =
      PbsIngestTest.log(
          "E;1;start=86000 end=87000 exec_host=a/0", "E;2;start=600 end=900 exec_host=a/0");

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(folder.resolve("daily"), "pbs");
  }

  private static List<Object> contents(Site site) throws Exception {
    List<Object> contents = new ArrayList<>();
    for (String key : List.of("/tables", "/counts", "/lines", "/rejected", "/files")) {
      contents.add(site.summary(key));
    }
    for (Map.Entry<String, JsonNode> table :
        Outcome.summary(site.out()).get("tables").properties()) {
      contents.add(site.rows("from " + table.getKey()));
    }
    return contents;
  }

  private List<Object> inOneGo(Path input, Object... options) throws Exception {
    Site once = new Site(folder.resolve("once"), site.format());
    once.ingest(input, options).assertSucceeded();
    return contents(once);
  }

  @Test
  void daysInAnyOrderGiveWhatOneIngestGives() throws Exception {
    site.ingest(site.write("19700102.gz", SECOND), "--append", "--step", "10m").assertSucceeded();
    site.ingest(site.write("19700101", FIRST), "--append").assertSucceeded();
    site.ingest(site.write("19700103", ""), "--append").assertSucceeded();

    assertThat(contents(site)).isEqualTo(inOneGo(site.in(), "--step", "10m"));
    assertThat(site.summary("/tables/job_runs")).isEqualTo("2");
    assertThat(site.out().resolve("rejected/pbs_records-part-00000.csv"))
        .content()
        .contains("19700101,3,");
  }

  @Test
  void theSameLinesAgainChangeNothing() throws Exception {
    site.ingest(site.write("19700101", FIRST)).assertSucceeded();
    List<Object> before = contents(site);

    for (Path again :
        List.of(
            site.in(), site.write("19700101", FIRST), site.write("_archive/monday.gz", FIRST))) {
      site.ingest(again, "--append").assertSucceeded();
      assertThat(contents(site)).isEqualTo(before);
      assertThat(site.summary("/skipped_files")).contains("already ingested");
    }
  }

  @Test
  void aFileThatHasGrownReplacesItsEarlierSelf() throws Exception {
    site.ingest(site.write("19700101", FIRST + SECOND.substring(0, 45))).assertSucceeded();
    site.ingest(site.write("19700101", FIRST + SECOND), "--append").assertSucceeded();
    assertThat(contents(site)).isEqualTo(inOneGo(site.in()));
  }

  @Test
  void aGoogleRunSpansTwoShardsAndAChangedShardIsRefused() throws Exception {
    site = new Site(site.folder(), "google-2011");
    String event = "%d,,1,0,5,%d,ann,2,9,0.125,0.25,,0\n";
    site.ingest(site.write("task_events/part-00000-of-00002.csv", event.formatted(700, 1)))
        .assertSucceeded();
    site.ingest(
            site.write("task_events/part-00001-of-00002.csv", event.formatted(900, 4)), "--append")
        .assertSucceeded();
    assertThat(site.rows("select duration_us, outcome from task_runs"))
        .containsExactly("200 finish");

    site.ingest(
            site.write("other/task_events/part-00001-of-00002.csv", event.formatted(800, 4)),
            "--append")
        .assertRefused("the same shard");
  }

  @Test
  void aFailedAppendLeavesTheFolderAsItWas() throws Exception {
    site.ingest(site.write("19700101", FIRST)).assertSucceeded();
    List<Object> before = contents(site);
    Path cut = site.write("19700102.gz", SECOND);
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 40));

    site.ingest(cut, "--append").assertRefused(cut + " is cut off");
    new Site(site.folder(), "swf")
        .ingest(site.write("a.swf", SwfIngestTest.JOB), "--append")
        .assertRefused("holds a pbs trace");
    site.ingest(site.write("19700101", SECOND), "--append")
        .assertRefused("has changed since it was ingested");
    site.command("run", site.in().resolve("19700101"), "--append")
        .assertRefused("was not written by ingest");

    assertThat(contents(site)).isEqualTo(before);
    assertThat(site.out().toFile().list())
        .contains("_SUCCESS")
        .noneMatch(name -> name.startsWith("_staging"));
  }

  @Test
  void aFolderThatHasLostAFileIsNotBuiltOn() throws Exception {
    site.ingest(site.write("19700101", FIRST)).assertSucceeded();
    Files.delete(site.out().resolve("pbs_records/part-00000.parquet"));
    site.ingest(site.write("19700102", SECOND), "--append")
        .assertRefused("pbs_records has 0 rows, but ingest wrote 2");
  }

  @Test
  void anAppendKilledWhileItMovedItsResultInLosesNothing() throws Exception {
    site.ingest(site.write("19700101", FIRST)).assertSucceeded();
    Path staged =
        Files.createDirectory(site.out().resolve("_staging-00000000-0000-0000-0000-000000000000"));
    Files.copy(site.out().resolve("_myrmex"), staged.resolve("_moving"));
    Files.delete(site.out().resolve("_SUCCESS"));
    for (String entry : List.of("pbs_records", "rejected", "summary.json")) {
      Files.move(site.out().resolve(entry), staged.resolve(entry));
    }

    site.ingest(site.write("19700102", SECOND), "--append").assertSucceeded();

    assertThat(contents(site)).isEqualTo(inOneGo(site.in()));
  }

  @Test
  void runAppendsToo() throws Exception {
    site.command("run", site.write("19700101", FIRST), "--append", "--skip", "cluster")
        .assertSucceeded();
    site.command("run", site.write("19700102", SECOND), "--append", "--skip", "cluster")
        .assertSucceeded();
    assertThat(site.summary("/stages/ingest/tables/job_runs")).isEqualTo("2");
  }
}
