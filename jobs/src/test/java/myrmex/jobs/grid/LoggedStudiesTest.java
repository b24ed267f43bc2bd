package myrmex.jobs.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The studies that take jobs and histories from ingested tables. */
class LoggedStudiesTest {
  @TempDir static Path folder;

  /**
   * Three jobs of 100, 200 and 600 s, and one that never ran; a curve that leaves 0.9 free, and one
   * 0.2.
   */
  @BeforeAll
  static void ingest() throws IOException {
    String rest = " -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\n";
    Path log =
        Files.writeString(
            folder.resolve("log.swf"),
            "1 0 0 100 2"
                + rest
                + "2 50 0 200 4"
                + rest
                + "3 200 0 600 2"
                + rest
                + "4 300 0 0 2"
                + rest);
    myrmex("ingest", "--format", "swf", "--input", log, "--out", folder.resolve("jobs"))
        .assertSucceeded();
    Path curves =
        Files.writeString(
            folder.resolve("curves.csv"),
            "series,time,cpu_pct\na,0,10\na,300,10\na,600,10\na,900,10\nb,0,80\nb,300,80\nb,600,80\nb,900,80\n");
    myrmex("ingest", "--format", "series", "--input", curves, "--out", folder.resolve("curves"))
        .assertSucceeded();
  }

  private static Outcome grid(String study, String rows, Object... options) throws IOException {
    Path scenario = Files.writeString(folder.resolve("scenario.csv"), "setting,value\n" + rows);
    return myrmex(
        Stream.concat(
                Stream.of(
                    "grid",
                    study,
                    "--scenario",
                    scenario,
                    "--seeds",
                    2,
                    "--overwrite",
                    "--out",
                    folder.resolve(study)),
                Stream.of(options))
            .toArray());
  }

  @Test
  void theEconomyReplaysTheLogLabelsWhatItAddsAndGivesEachRefusalAReason() throws IOException {
    grid(
            "economy",
            "resources,1\nspeed_ratio,1\nprice_ratio,1\nlimit_ratio,1\njobs,3\njob_s,300\ndeadline_factor,9\nbudget_factor,2 0.5",
            "--jobs",
            folder.resolve("jobs"))
        .assertSucceeded();

    List<String> rows = Files.readAllLines(folder.resolve("economy/jobs.csv"));
    assertThat(rows.get(0)).contains("synthetic_deadline,synthetic_budget");
    assertThat(rows.subList(1, 4))
        .allMatch(row -> row.contains("succeeded"))
        .map(row -> Math.round(Double.parseDouble(row.replaceFirst(".*,", ""))))
        .containsExactlyInAnyOrder(100L, 200L, 600L);
    assertThat(rows.subList(4, 7)).allMatch(row -> row.endsWith("refused_budget,,"));
    assertThat(Outcome.text(folder.resolve("economy"), "/data"))
        .contains("from 3 of the log's", "deadlines and budgets are synthetic");
  }

  @Test
  void historiesComeFromSeriesAndTheSteadilyBadOneIsNeverChosen() throws IOException {
    grid(
            "qos",
            "resources,2\nrequests,50\nhistory_steps,2",
            "--jobs",
            folder.resolve("jobs"),
            "--trace",
            folder.resolve("curves"))
        .assertSucceeded();

    JsonNode entropy = Outcome.summary(folder.resolve("qos")).at("/policies/entropy");
    assertThat(entropy.required("violations").asDouble()).isZero();
    assertThat(entropy.required("utilisation").asDouble()).isPositive().isLessThanOrEqualTo(0.5);
  }

  @Test
  void theAuctionTakesLoggedJobs() throws IOException {
    grid("auction", "resources,4\nconsumers,6\nrounds,5", "--jobs", folder.resolve("jobs"))
        .assertSucceeded();

    assertThat(Outcome.text(folder.resolve("auction"), "/logged_jobs")).isEqualTo("3");
  }

  @Test
  void sinceAndUntilLimitTheJobsAndTheCurves() throws IOException {
    String small = "resources,4\nconsumers,6\nrounds,1";
    grid("auction", small, "--jobs", folder.resolve("jobs"), "--since", 50).assertSucceeded();
    assertThat(Outcome.text(folder.resolve("auction"), "/logged_jobs")).isEqualTo("2");
    assertThat(Outcome.text(folder.resolve("auction"), "/settings/since")).isEqualTo("50.0");
    assertThat(folder.resolve("auction/report.html"))
        .content(UTF_8)
        .contains("It is limited to the time from 50 s.");

    grid("auction", small, "--jobs", folder.resolve("jobs"), "--since", 9000)
        .assertRefused("--since", "--until");
    grid("qos", "requests,1", "--trace", folder.resolve("curves"), "--until", 100)
        .assertRefused("--since", "--until");
    grid("qos", "requests,1\nhistory_steps,2", "--trace", folder.resolve("curves"), "--until", 600)
        .assertRefused("twice history_steps");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "economy|budget_factor,0.1;jobs,20",
        "qos|bandwidth_mb_s,200;requests,1",
        "auction|reserve_share,2;budget_share,0.01;rounds,1",
        "discover|nodes,50;holders_per_kind,10000;queries,1"
      })
  void aFigureThatNoRunHasIsLeftOut(String study, String rows) throws IOException {
    grid(study, rows.replace(';', '\n')).assertSucceeded();

    assertThat(folder.resolve(study + "/results.csv")).content().doesNotContain("NaN");
    assertThat(folder.resolve(study + "/report.html")).exists();
  }

  @Test
  void badInputIsNamed() throws IOException {
    grid("auction", "rounds,1", "--jobs", folder.resolve("curves"))
        .assertRefused("no job_runs table");
    grid("qos", "requests,1", "--trace", folder.resolve("jobs")).assertRefused("no table series");
    grid("qos", "requests,100000\nrequests_per_step,0.1").assertRefused("2,000,000");
    grid("qos", "requests,1", "--trace", folder.resolve("curves"))
        .assertRefused("twice history_steps");
    grid("discover", "nodes,1000000").assertRefused("nodes", "200000");
    grid("economy", "dedline_factor,2").assertRefused("the nearest is deadline_factor");
    grid("compete", "requests,100000").assertRefused("500,000");
  }
}
