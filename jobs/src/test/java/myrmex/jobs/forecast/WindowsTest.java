package myrmex.jobs.forecast;

import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.forecast.ForecastToolTest.forecast;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import myrmex.jobs.Outcome;
import myrmex.jobs.curves.SyntheticCurves;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --test-from} and {@code --from}. */
class WindowsTest {
  private static final int FROM = 300 * 300;
  private static final String MODEL = "models/forecaster.json";

  @TempDir private static Path folder;
  private static Path tables;
  private static Path model;

  @TempDir private Path own;

  /** Of 324 points, the last 24 are tested. One curve has a gap where its second window starts. */
  private static SyntheticCurves curves(DoubleBinaryOperator afterwards) {
    return new SyntheticCurves()
        .threeKinds(1, 324, 0.2, afterwards)
        .add("gappy", "u", 324, point -> point >= 306 && point < 310 ? Double.NaN : point % 7)
        .add("flat", "u", 324, point -> 3)
        .add("ended", "u", 200, point -> point % 5)
        .add("late", "u", 324, point -> point < 305 ? Double.NaN : point % 3)
        .add("last", "u", 324, point -> point < 314 ? Double.NaN : 1);
  }

  @BeforeAll
  static void train() throws IOException {
    tables = curves((point, value) -> value).ingest(folder.resolve("tables"));
    model = folder.resolve("model");
    forecast(tables, model, "--k", 2, "--horizon", 8, "--test-from", FROM).assertSucceeded();
  }

  @Test
  void everyScoreIsThatOfTheWindowsInThePredictions() throws Exception {
    JsonNode summary = Outcome.summary(model);
    String series = "'%s/series/*.parquet'".formatted(tables);

    try (DuckTables duck = new DuckTables(model)) {
      assertThat(duck.rows("select series, count(*) from predictions group by 1 order by 1"))
          .containsExactly("flat 24", "gappy 20", "late 8", "rise-0 24", "spike-0 24", "wave-0 24");
      assertThat(
              duck.number(
                  "select count(*) from predictions where horizon != (time - %d) // 300 %% 8 + 1"
                      .formatted(FROM)))
          .isZero();
      assertThat(
              duck.number(
                  """
                  select count(*) from predictions p where series != 'late'
                    and persistence = (select arg_max(cpu_pct, time) from %1$s s
                      where s.series = p.series and s.time < p.time - 300 * (p.horizon - 1))
                    and abs(scale - (select avg(abs(a.cpu_pct - b.cpu_pct)) from %1$s a join %1$s b
                      on a.series = b.series and a.time = b.time + 86400
                      where a.series = p.series and a.time < p.time - 300 * (p.horizon - 1))) < 1e-9"""
                      .formatted(series)))
          .isEqualTo(116);
      for (Map.Entry<String, JsonNode> mase : summary.get("mase").properties()) {
        String query =
            "select avg(abs(\"%s\" - actual) / scale) from predictions where scale > 0"
                .formatted(mase.getKey());
        assertThat(duck.number(query)).isCloseTo(mase.getValue().asDouble(), within(1e-9));
        assertThat(duck.number(query + " and horizon = 8"))
            .isCloseTo(summary.at("/horizons/7/mase/" + mase.getKey()).asDouble(), within(1e-9));
        assertThat(duck.number(query + " and cluster = 0"))
            .isCloseTo(summary.at("/clusters/0/mase/" + mase.getKey()).asDouble(), within(1e-9));
      }
      assertThat(duck.number("select avg((actual between lower and upper)::int) from predictions"))
          .isCloseTo(summary.get("coverage").asDouble(), within(1e-9));
      assertThat(
              duck.number(
                  "select count(*) from predictions where \"default\" != "
                      + summary.get("default_method").asText()))
          .isZero();
      assertThat(duck.number("select count(distinct series) from outlook")).isEqualTo(8);
    }
    assertThat(summary.at("/too_short/first")).hasToString("[\"last\"]");
    assertThat(summary.get("mase")).hasSize(9);
    assertThat(summary.get("mase_points").asInt()).isEqualTo(100);
    assertThat(summary.get("quantile_loss").asDouble()).isBetween(1e-3, 0.2);
    assertThat(Files.readAllLines(model.resolve("horizons.csv"))).hasSize(9);
  }

  @Test
  void neitherTheModelNorItsDefaultDependsOnTheTestPart() throws IOException {
    Path changed =
        curves((point, value) -> point < 300 ? value : -value).ingest(own.resolve("changed"));

    forecast(
            changed,
            own.resolve("out"),
            "--k",
            2,
            "--horizon",
            8,
            "--test-from",
            "1970-01-02 01:00")
        .assertSucceeded();

    assertThat(own.resolve("out").resolve(MODEL)).hasSameBinaryContentAs(model.resolve(MODEL));
  }

  @Test
  void whatTheHistoryDoesNotAllowIsRefusedWithWhatWouldWork() {
    Path out = own.resolve("out");

    forecast(tables, out, "--test-from", 100_000)
        .assertRefused("runs from 0 to 96900", "Give a time from 1800 to 96900, such as 77700");
    forecast(tables, out, "--test-from", 6000, "--horizon", 20)
        .assertRefused("needs 30 steps", "from 9000 to");
    forecast(tables, out, "--test-from", FROM, "--horizon", 400)
        .assertRefused("--horizon is 400", "--horizon 258 or less");
    forecast(tables, out, "--horizon", 222, "--k", 1)
        .assertRefused("227 steps", "Give --horizon 221 or less");
    forecast(tables, out, "--test-from", "soon").assertRefused("--test-from is \"soon\"");
    forecast(tables, out, "--test-from", FROM, "--holdout", 0.1).assertRefused("only one of them");
    assertThat(out).doesNotExist();
  }

  @Test
  void itGoesOnFromAnEarlierModelAlsoInItsOwnFolder() throws IOException {
    Path out = own.resolve("out");
    forecast(tables, out, "--from", model, "--holdout", 0.04).assertSucceeded();
    JsonNode first = Outcome.summary(out);
    assertThat(first.get("curves").asInt())
        .as("all but the one whose end was trained on")
        .isEqualTo(7);

    Outcome again = forecast(tables, out, "--from", out, "--overwrite", "--test-from", FROM + 4800);

    again.assertSucceeded();
    assertThat(again.out()).contains("went on from");
    assertThat(again.err()).doesNotContain("cluster: round");
    assertThat(first.at("/mase/lstm").asDouble())
        .isLessThan(first.at("/mase/simple_median").asDouble());
    assertThat(first.at("/settings/horizon").asInt()).isEqualTo(8);
  }

  @Test
  void aModelThatDoesNotFitIsRefusedOrLeftAside() throws IOException {
    Path out = own.resolve("out");
    forecast(tables, out, "--from", model)
        .assertRefused("the test part of 6 of 8", "later --test-from");
    forecast(tables, out, "--from", model, "--metric", "memory_pct")
        .assertRefused("forecasts cpu_pct", "memory_pct,clock");
    forecast(tables, out, "--from", own.resolve("none")).assertRefused("--from");

    Outcome anew = forecast(tables, out, "--from", out, "--or-anew", "--k", 1);

    anew.assertSucceeded();
    assertThat(anew.err()).contains("training anew");
    assertThat(Outcome.summary(out).get("settings").hasNonNull("from")).isFalse();
  }
}
