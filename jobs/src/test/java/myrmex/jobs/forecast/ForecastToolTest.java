package myrmex.jobs.forecast;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.curves.SyntheticCurves;
import myrmex.jobs.engine.EngineTasks;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForecastToolTest {
  private static final String MODEL = "models/forecaster.json";

  @TempDir private static Path folder;
  private static Path tables;
  private static Path model;
  private static Outcome trained;
  @TempDir private Path own;

  /** Of 60 points, the last 12 are the test part. */
  private static SyntheticCurves curves(DoubleBinaryOperator afterwards) {
    return new SyntheticCurves()
        .threeKinds(5, 60, 0.2, afterwards)
        .add("brief", "u", 7, point -> point)
        .add("gappy", "u", 60, point -> point % 7 == 3 ? Double.NaN : point);
  }

  static Outcome forecast(Path input, Path out, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of("forecast", "--input", input, "--epochs", 1, "--out", out),
                Stream.of(options))
            .toArray());
  }

  private Outcome predict(Path stored, Path input, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of(
                    "predict", "--model", stored, "--input", input, "--out", own.resolve("out")),
                Stream.of(options))
            .toArray());
  }

  @BeforeAll
  static void train() throws IOException {
    tables = curves((point, value) -> value).ingest(folder.resolve("tables"));
    model = folder.resolve("model");
    trained = forecast(tables, model, "--k", 3, "--with", "memory_pct,user,clock,peers");
    trained.assertSucceeded();
  }

  @Test
  void everyErrorIsThatOfTheWrittenPredictions() throws Exception {
    JsonNode summary = Outcome.summary(model);
    assertThat(summary.get("points").asInt()).isEqualTo(15 * 12 + 11);
    assertThat(summary.get("mae").fieldNames())
        .toIterable()
        .containsExactly(
            "persistence",
            "seasonal_naive",
            "simple_median",
            "online_blend",
            "ridge",
            "gradient_boosting",
            "lstm_shared",
            "lstm",
            "blend",
            "default");
    try (DuckTables duck = new DuckTables(model)) {
      for (Map.Entry<String, JsonNode> mae : summary.get("mae").properties()) {
        String query = "select avg(abs(\"%s\" - actual)) from predictions".formatted(mae.getKey());
        assertThat(duck.number(query)).isCloseTo(mae.getValue().asDouble(), within(1e-12));
        assertThat(duck.number(query + " where cluster = 2"))
            .isCloseTo(summary.at("/clusters/2/mae/" + mae.getKey()).asDouble(), within(1e-12));
      }
      assertThat(
              duck.number(
                  """
          select count(*) from predictions join
            (select series, time, cpu_pct, lag(cpu_pct) over (partition by series order by time) as before from '%s/series/*.parquet') using (series, time)
          where actual = cpu_pct and persistence = before"""
                      .formatted(tables)))
          .isEqualTo(191);
      assertThat(
              duck.rows(
                  "select count(*), max(time) from '%s/training/cluster-*/*.parquet'"
                      .formatted(model)))
          .containsExactly((15 * 48 + 40) + " " + 47 * 300);
    }
    assertThat(summary.at("/mae/lstm").asDouble())
        .isLessThan(0.7 * summary.at("/mae/persistence").asDouble());
    assertThat(trained.out()).contains("1: \"brief\"", "verdict").doesNotContain("PBS");
  }

  @Test
  void anotherTestPartGivesTheSameModelAlsoWhenTasksRunAsJobs() throws IOException {
    Path changed =
        curves((point, value) -> point < 48 ? value : -1000 * value).ingest(own.resolve("changed"));

    forecast(
            changed,
            own.resolve("out"),
            "--k",
            3,
            "--with",
            "memory_pct,user,clock,peers",
            "-D",
            EngineTasks.ALWAYS_JOBS + "=true")
        .assertSucceeded();

    assertThat(own.resolve("out").resolve(MODEL)).hasSameBinaryContentAs(model.resolve(MODEL));
    assertThat(Outcome.summary(own.resolve("out")).at("/mae/lstm").asDouble()).isGreaterThan(100);
  }

  @Test
  void clustersThatSawTheTestPartAreRefused() throws IOException {
    Path out = own.resolve("out");
    Path whole = own.resolve("whole");
    myrmex("cluster", "--input", tables, "--k", 1, "--out", whole).assertSucceeded();
    Path shorter = new SyntheticCurves().threeKinds(5, 50, 0.2).ingest(own.resolve("shorter"));

    forecast(tables, out, "--clusters", whole).assertRefused("saw the test part", "--holdout 0.2");
    forecast(tables, out, "--clusters", model.resolve("clusters"), "--holdout", 0.3)
        .assertRefused("saw the test part", "--holdout 0.3");
    forecast(shorter, out, "--clusters", model.resolve("clusters"))
        .assertRefused("saw the test part");
    assertThat(out).doesNotExist();

    Path later = new SyntheticCurves().threeKinds(1, 100, 0.2).ingest(own.resolve("later"));
    forecast(later, out, "--clusters", whole, "--metric", "Memory_Pct").assertSucceeded();
    assertThat(Outcome.text(out, "/metric")).isEqualTo("memory_pct");
  }

  @Test
  void flatCurvesAreForecastExactlyAndTheirModelWarnsOnOthers() throws IOException {
    Path flat =
        new SyntheticCurves()
            .add("off", "u", 20, point -> 0)
            .add("on", "u", 8, point -> 5)
            .ingest(own.resolve("flat"));

    forecast(flat, own.resolve("out")).assertSucceeded();

    assertThat(Outcome.summary(own.resolve("out")).get("mae"))
        .hasSize(10)
        .allSatisfy(mae -> assertThat(mae.toString()).isEqualTo("0.0"));
    assertThat(
            myrmex(
                    "predict",
                    "--model",
                    own.resolve("out"),
                    "--input",
                    tables,
                    "--out",
                    own.resolve("others"))
                .out())
        .contains("intervals are too narrow");
  }

  @Test
  void theClassicDesignOnNodesSaysThatTheyAreFlatWithinAJob() throws Exception {
    myrmex("generate", "--format", "pbs", "--rows", 20, "--out", own.resolve("log"))
        .assertSucceeded();
    myrmex(
            "ingest",
            "--format",
            "pbs",
            "--input",
            own.resolve("log"),
            "--step",
            "1h",
            "--out",
            own.resolve("nodes"))
        .assertSucceeded();

    Outcome outcome =
        forecast(own.resolve("nodes"), own.resolve("classic"), "--design", "classic", "--k", 1);

    outcome.assertSucceeded();
    assertThat(outcome.out())
        .contains("flat within a job", "synthetic")
        .doesNotContain("online_blend");
    assertThat(Outcome.summary(own.resolve("classic")).at("/settings/with"))
        .hasToString("[\"cores\"]");
    try (DuckTables duck = new DuckTables(own.resolve("classic"))) {
      assertThat(duck.number("select count(online_blend) from predictions")).isZero();
    }
    assertThat(predict(own.resolve("classic"), own.resolve("nodes")).out())
        .contains("flat within a job");
  }

  @Test
  void badSettingsAreNamed() {
    Path out = own.resolve("out");

    forecast(tables, out, "--metric", "watts")
        .assertRefused("no metric \"watts\"", "cpu_pct, memory_pct");
    forecast(tables, out, "--with", "weather")
        .assertRefused("\"weather\"", "memory_pct, clock, group");
    forecast(tables, out, "--design", "classic")
        .assertRefused("reads a metric cores", "--with none");
    forecast(tables, out, "--holdout", 0).assertRefused("needs a test part");
    forecast(tables, out, "--holdout", 0.92, "--k", 1).assertRefused("no curve has 6 points");
    forecast(tables, out, "--cores", 64).assertRefused("--kind cluster");
    forecast(tables, out, "--or-anew").assertRefused("goes with --from");
    forecast(tables, out, "--k", 18).assertRefused("--k is 18");
    forecast(tables, out, "--learning-rate", 1e6, "--clusters", model.resolve("clusters"))
        .assertRefused("diverged", "Lower --learning-rate");
    assertThat(out).doesNotExist();
  }

  @Test
  void predictForecastsFromAMomentInThePastBesideTheTruth() throws Exception {
    Outcome outcome = predict(model, tables, "--horizon", 4, "--until", "1970-01-01 03:59");

    outcome.assertSucceeded();
    Path out = own.resolve("out");
    assertThat(Outcome.text(out, "/points")).isEqualTo("" + 17 * 4);
    assertThat(Outcome.summary(out).get("horizons"))
        .extracting(row -> row.get("horizon").asInt())
        .containsExactly(1, 2, 3, 4);
    assertThat(outcome.out()).containsPattern("4 ahead +error .* coverage");
    try (DuckTables duck = new DuckTables(out)) {
      assertThat(
              duck.rows(
                  "select time, horizon, persistence, actual from predictions where series = 'gappy' and horizon > 2"))
          .containsExactly("15000 3 47.0 50.0", "15300 4 47.0 51.0");
      assertThat(
              duck.number(
                  "select count(*) from predictions where lower <= forecast and forecast <= upper"))
          .isEqualTo(17 * 4);
    }
  }

  @Test
  void predictKnowsOnlyThePointsFromSinceToUntilAndStillGivesTheTruth() throws Exception {
    predict(model, tables, "--since", 13_000, "--until", 14_100)
        .assertRefused("no curve has 6 points", "--since and --until");

    predict(model, tables, "--horizon", 1, "--since", 12_600, "--until", 14_100).assertSucceeded();

    // Six points are just enough, and gappy lacks one of them.
    assertThat(Outcome.summary(own.resolve("out")).get("too_short"))
        .hasToString("{\"count\":1,\"first\":[\"gappy\"]}");
    try (DuckTables duck = new DuckTables(own.resolve("out"))) {
      assertThat(duck.rows("select time, count(actual) from predictions group by time"))
          .containsExactly("14400 15");
    }
  }

  @Test
  void predictGivesTheOutlookThatForecastWroteAndNamesShortCurves() throws Exception {
    Path more =
        curves((point, value) -> value)
            .add("newborn", "u", 75, point -> point < 70 ? Double.NaN : 1)
            .ingest(own.resolve("more"));

    // Its peers would change the others' forecasts, so it starts after they have ended.
    Outcome outcome = predict(model, more);

    assertThat(outcome.out()).contains("1: \"newborn\"");
    try (DuckTables predicted = new DuckTables(own.resolve("out"));
        DuckTables stored = new DuckTables(model)) {
      assertThat(predicted.rows("from predictions where series != 'brief' order by all"))
          .hasSize(16 * 12)
          .isEqualTo(stored.rows("from outlook order by all"));
    }
  }

  @Test
  void predictRefusesWhatTheModelCannotServe() throws IOException {
    Path copy = own.resolve("copy");
    Files.createDirectories(copy.resolve("models"));
    String text = Files.readString(model.resolve(MODEL));

    Files.writeString(copy.resolve(MODEL), text.substring(0, text.length() / 2));
    predict(copy, tables).assertRefused("forecaster.json is damaged");
    Files.writeString(
        copy.resolve(MODEL), text.replace("\"format_version\":2", "\"format_version\":3"));
    predict(copy, tables).assertRefused("has format version 3");
    predict(tables, tables).assertRefused("has no models/forecaster.json");
    predict(model, tables, "--horizon", 0).assertRefused("--horizon is 0");
    predict(model, tables, "--level", 90).assertRefused("such as 0.9");
    predict(model, tables, "--until", "noon").assertRefused("--until is \"noon\"");
    predict(model, tables, "--until", 600)
        .assertRefused("no curve has 6 points of cpu_pct up to --until 600");
    SyntheticCurves few = new SyntheticCurves().threeKinds(1, 20, 1);
    predict(model, few.ingest(own.resolve("coarse"), "--step", "600s"))
        .assertRefused("steps of 300 s", "Train a model");
    predict(model, few.ingest(own.resolve("narrow"), "--ignore-column", "memory_pct"))
        .assertRefused("needs the metric \"memory_pct\"");
  }
}
