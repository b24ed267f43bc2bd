package myrmex.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.Outcome.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what version 1 of every format stored. The script {@code version-1/make} wrote it. */
class Version1Test {
  private static final String MADE_IN = "/tmp/myrmex-site";
  private static final String CURVES = " --input @/tables/series";
  private static final String ROOM =
      " --model @/room --jobs @/tables/swf --racks 2 --servers-per-rack 4 --days 1 --largest-job 48";

  @TempDir private Path site;

  /** Killed runs and workflows remember their paths, so those are moved too. */
  @BeforeEach
  void unpack() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Version1Test.class.getResourceAsStream("version-1/site.zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Path file = site.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(file);
        } else if (entry.getName().matches(".*/_command|workflow/.*")) {
          Files.writeString(
              file, new String(zip.readAllBytes(), UTF_8).replace(MADE_IN, site.toString()));
        } else {
          Files.copy(zip, file);
        }
      }
    }
  }

  /** An {@code @} stands for the site's folder. */
  private Outcome run(String commandLine) {
    Outcome outcome =
        myrmex(
            Stream.of(commandLine.split(" "))
                .map(word -> word.replace("@", site.toString()))
                .toArray());
    outcome.assertSucceeded();
    return outcome;
  }

  /** A table's rows as a user's query sees them, sorted, with numbers to six digits. */
  private List<String> rows(String table) throws SQLException {
    String query = "from '%s/*.parquet' order by all".formatted(site.resolve(table));
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet result = duck.createStatement().executeQuery(query)) {
      while (result.next()) {
        StringBuilder row = new StringBuilder();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          Object cell = result.getObject(column);
          row.append(cell instanceof Double number ? "%.6g".formatted(number) : cell).append('|');
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private void assertSameFile(String folder, String reference, String file) {
    assertThat(site.resolve(folder).resolve(file))
        .hasSameTextualContentAs(site.resolve(reference).resolve(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pbs", "swf"})
  void theUsageOfTablesIsThatOfTheirLog(String format) {
    run("usage --input @/tables/%s --out @/old".formatted(format));
    run("ingest --input @/logs/%s --out @/whole".formatted(format));
    run("usage --input @/whole --out @/new");

    for (String file : List.of("accounts.csv", "waste.csv", "waits.csv", "load.csv")) {
      assertSameFile("old", "new", file);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"google-2011", "google-2019", "pbs", "swf", "series"})
  void anAppendToTablesGivesThoseOfAWholeIngest(String format) throws Exception {
    if (format.equals("series")) {
      Files.writeString(
          site.resolve("logs/series/later.csv"),
          "time,node,rack,cpu_pct,power_w,cpu_temp_c,inlet_temp_c\n1704326400,r01n04,r01,90.4,278.3,67.4,18.6\n");
    }
    if (format.equals("pbs")) {
      Files.writeString(
          site.resolve("logs/pbs/20240103"),
          "01/03/2024 01:00:00;E;99.wlm01;user=user52 queue=serial qtime=1704240000 start=1704240000"
              + " exec_host=r01n02/0*3 Resource_List.ncpus=3 end=1704243600 Exit_status=0"
              + " resources_used.cput=02:00:00 resources_used.walltime=01:00:00\n");
    }
    String ingest = "ingest --format %s --input @/logs/%s".formatted(format, format);

    run(ingest + " --append --out @/tables/" + format);
    run(ingest + " --out @/whole");

    assertThat(summary(site.resolve("tables/" + format)).get("tables"))
        .isEqualTo(summary(site.resolve("whole")).get("tables"));
    List<String> derived =
        Stream.of("series", "job_runs", "task_runs")
            .filter(table -> Files.exists(site.resolve("whole").resolve(table)))
            .toList();
    assertThat(derived).isNotEmpty();
    for (String table : derived) {
      assertThat(rows("tables/" + format + "/" + table)).isEqualTo(rows("whole/" + table));
    }
  }

  @Test
  void taskRunsAreScheduledAsNewOnesAre() throws IOException {
    run("ingest --format google-2011 --input @/logs/google-2011 --out @/new-tables");

    run("schedule --algorithm min-min --tasks @/tables/google-2011 --out @/from-old");
    run("schedule --algorithm min-min --tasks @/new-tables --out @/from-new");

    assertThat(summary(site.resolve("from-old")).get("tasks").asInt()).isPositive();
    assertSameFile("from-old", "from-new", "assignment.csv");
  }

  @Test
  void clustersAssignTheSameCurves() throws SQLException {
    run("cluster --model @/clusters --out @/again" + CURVES);

    assertThat(rows("again/assignments")).isNotEmpty().isEqualTo(rows("clusters/assignments"));
  }

  @Test
  void aForecasterPredictsTheSame() throws IOException, SQLException {
    run("predict --model @/forecaster --out @/again" + CURVES);

    try (DuckTables again = new DuckTables(site.resolve("again"));
        DuckTables earlier = new DuckTables(site.resolve("predicted"))) {
      assertThat(
              again.rows(
                  "select * exclude (lstm) from predictions where lstm = forecast order by all"))
          .isNotEmpty()
          .isEqualTo(earlier.rows("from predictions order by all"));
    }
  }

  @Test
  void aForecasterIsGoneOnFrom() throws IOException {
    run("forecast --from @/forecaster --epochs 1 --out @/again" + CURVES);

    assertThat(summary(site.resolve("again")).at("/settings/from").asText()).endsWith("forecaster");
  }

  @Test
  void aRoomAndItsPolicyScoreTheSame() {
    run("thermal evaluate --policy @/policy --seeds 2 --out @/again" + ROOM);

    assertSameFile("again", "evaluated", "episodes.csv");
  }

  @Test
  void aKilledForecastGoesOnWithItsNetwork() throws IOException {
    Outcome resumed = run("forecast --k 2 --epochs 1 --resume --out @/killed/forecast" + CURVES);

    assertThat(resumed.err()).contains("resuming from the LSTM").doesNotContain("cluster: round");
    assertThat(summary(site.resolve("killed/forecast")).at("/mae/lstm").asDouble())
        .isLessThan(summary(site.resolve("forecaster")).at("/mae/lstm").asDouble());
  }

  @Test
  void aKilledTrainingGoesOnFromItsRound() throws IOException {
    Outcome resumed =
        run(
            "thermal train --rounds 3 --episodes 1 --steps 20 --resume --out @/killed/train"
                + ROOM);

    assertThat(resumed.err()).containsPattern("finished earlier|resuming after round 1");
    assertThat(summary(site.resolve("killed/train")).get("reward").asDouble())
        .isCloseTo(summary(site.resolve("policy")).get("reward").asDouble(), within(1e-6));
  }

  @Test
  void aKilledScheduleGoesOnFromItsRound() throws IOException {
    Outcome resumed =
        run(
            "schedule --etc @/times.txt --steps 200 --rounds 6 --device cpu --resume"
                + " --out @/killed/schedule");

    assertThat(resumed.err()).contains("resuming after round 1");
    assertThat(summary(site.resolve("killed/schedule")).get("makespan").asDouble())
        .isLessThan(summary(site.resolve("schedule")).at("/min_min/makespan").asDouble());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --hindsight"})
  void aKilledPackingGoesOnToTheSamePlacement(String option) {
    Outcome resumed =
        run(
            "pack --input @/tables/noise --metrics cpu_pct --capacity 110 --steps 5000 --ants 1"
                + " --rounds 6 --device cpu --resume --out @/killed/pack"
                + option);

    assertThat(resumed.err()).contains("resuming after round 1");
    assertSameFile("killed/pack", "placement", "placement.csv");
  }

  @Test
  void aWorkflowGoesOnFromItsFailedAction() throws IOException {
    Files.createDirectory(site.resolve("ready"));

    run("workflow run --app @/app -D root=file://@ --out @/workflow");

    assertThat(site.resolve("second")).exists();
    assertThat(site.resolve("first")).doesNotExist();
  }

  @Test
  void everyResultHasItsChapterInAReport() throws IOException {
    run("report @");

    assertThat(Files.readString(site.resolve("report.html")))
        .contains(
            Stream.of(
                    "tables/google-2011",
                    "tables/pbs",
                    "tables/series",
                    "clusters",
                    "forecaster",
                    "predicted",
                    "room",
                    "policy",
                    "evaluated",
                    "schedule",
                    "placement")
                .map(folder -> ">" + folder + "/<")
                .toList());
  }
}
