package myrmex.jobs.ingest;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --format} left out, {@code auto} or wrong, on the command line. */
class FormatChoiceTest {
  private static final String JOB = "1 0 5 60 4 -1 -1 4 -1 -1 1 1 1 1 1 1 -1 -1\n";
  private static final String TELEMETRY = "time,node,cpu\n1700000000,a,1\n1700000300,a,2\n";

  @TempDir Path folder;

  @Test
  void theFormatIsToldFromTheFilesAndThenFromTheTables() throws Exception {
    Site site = new Site(folder, "auto");
    site.write("first.log", JOB);
    var first = myrmex("ingest", "--input", site.in(), "--out", site.out(), "--append");
    first.assertSucceeded();
    assertThat(first.err()).contains("the format is swf, going by the files");

    site.write("second.log", "2" + JOB.substring(1));
    Path telemetry = site.write("load.csv", TELEMETRY);
    var second = site.ingest(site.in(), "--append");
    second.assertSucceeded();
    assertThat(second.err()).contains("the format is swf, going by the earlier tables");
    assertThat(site.summary("/settings/format")).isEqualTo("'swf'");
    assertThat(site.rows("select job_id from job_runs")).containsExactly("1", "2");

    site.ingest(telemetry, "--append")
        .assertRefused("holds no swf trace", "--format series, which needs an --out of its own");
  }

  @Test
  void aWrongFormatNamesTheRightOne() throws Exception {
    Site site = new Site(folder, "pbs");
    Path log = site.write("jobs.log", JOB);
    site.assertRefused(site.ingest(log), "holds no pbs trace", log + " is read by --format swf");
    Path named = site.write("20240101", JOB);
    site.assertRefused(site.ingest(named), named + " is read by --format swf");
  }

  @Test
  void anUnknownFormatListsTheKnownOnes() throws Exception {
    Site site = new Site(folder, "lsf");
    site.assertRefused(site.ingest(site.write("a", JOB)), "\"lsf\"", "auto, google-2011");
  }

  @Test
  void telemetryMayHaveColumnsThatSacctHasToo() throws Exception {
    Site site = new Site(folder, "auto");
    Path file = site.write("a.csv", "time,node,user,jobid,state,cpu\n1700000000,a,ann,7,up,1\n");
    site.ingest(file, "--ignore-column", "state", "--ignore-column", "jobid").assertSucceeded();
    assertThat(site.rows("select series, cpu from series")).containsExactly("a 1.0");
  }

  @Test
  void optionsHelpToTellTheFormatAndMustSuitIt() throws Exception {
    Site site = new Site(folder, "auto");
    site.assertRefused(site.ingest(site.write("a.swf", JOB), "--comma", "decimal"), "--comma");
    site.ingest(site.write("b.csv", TELEMETRY.replace("time", "zeit")), "--column", "time=zeit")
        .assertSucceeded();
    assertThat(site.summary("/settings/format")).isEqualTo("'series'");
  }
}
