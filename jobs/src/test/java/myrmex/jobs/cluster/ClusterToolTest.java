package myrmex.jobs.cluster;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import myrmex.jobs.curves.SyntheticCurves;
import myrmex.jobs.ingest.DuckTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import smile.clustering.KMeans;
import smile.math.MathEx;

class ClusterToolTest {
  @TempDir private Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private Outcome cluster(Path tables, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of("cluster", "--input", tables, "--out", out(), "--overwrite"),
                Stream.of(options))
            .toArray());
  }

  private static List<String> rows(Path out, String query) throws IOException, SQLException {
    try (DuckTables tables = new DuckTables(out)) {
      return tables.rows(query);
    }
  }

  @Test
  void roundsFromAPoorSampleEndWhereSmileDoesOnAllCurves() throws Exception {
    Path tables =
        new SyntheticCurves()
            .threeKinds(40, 48, 1.5)
            .ingest(folder.resolve("tables"), "-D", "mapreduce.job.reduces=6");
    List<String> names = rows(tables, "select distinct series from series order by 1");
    double[] values =
        rows(
                tables,
                "select (cpu_pct - avg(cpu_pct) over s) / stddev_pop(cpu_pct) over s from series window s as (partition by series) order by series, time")
            .stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    double[][] shapes =
        IntStream.range(0, 120)
            .mapToObj(i -> Arrays.copyOfRange(values, 48 * i, 48 * i + 48))
            .toArray(double[][]::new);
    MathEx.setSeed(1);
    KMeans oracle =
        Stream.generate(() -> KMeans.lloyd(shapes, 3))
            .limit(20)
            .min(Comparator.comparingDouble(fit -> fit.distortion))
            .orElseThrow();

    cluster(tables, "--k", 3, "--sample", 15).assertSucceeded();

    JsonNode summary = Outcome.summary(out());
    assertThat(summary.get("rounds").asInt()).isGreaterThan(1);
    assertThat(summary.get("inertia").asDouble())
        .isCloseTo(oracle.distortion, withinPercentage(1e-6));
    Map<String, List<String>> expected =
        IntStream.range(0, 120)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> "" + oracle.y[i], Collectors.mapping(names::get, Collectors.toList())));
    assertThat(
            rows(
                out(),
                "select string_agg(series, ' ' order by series) from assignments group by cluster"))
        .containsExactlyInAnyOrderElementsOf(
            expected.values().stream().map(members -> String.join(" ", members)).toList());

    cluster(tables, "--k", 3, "--sample", 15, "--rounds", 1).assertSucceeded();
    assertThat(Outcome.text(out(), "/settled")).isEqualTo("false");
    assertThat(Outcome.summary(out()).get("inertia").asDouble())
        .isGreaterThan(1.01 * oracle.distortion);
  }

  @Test
  void choosesKAndSaysWhoDominatesAndWhatWasOdd() throws Exception {
    Path tables =
        new SyntheticCurves()
            .threeKinds(6, 48, 0.1)
            .add("brief", "x", 3, point -> point)
            .add("slow-rise", "x", 96, point -> point > 10 && point < 40 ? Double.NaN : point)
            .ingest(folder.resolve("tables"));

    Outcome outcome = cluster(tables);

    outcome.assertSucceeded();
    assertThat(Outcome.summary(out()).get("sizes")).hasToString("[7,6,6]");
    assertThat(Outcome.summary(out()).get("too_short"))
        .hasToString("{\"count\":1,\"first\":[\"brief\"]}");
    assertThat(outcome.out())
        .contains(
            "19 (0 flat, 1 with gaps)",
            "3 (chosen at the elbow)",
            "7 curves; user \"=rise\" 86%",
            "1: \"brief\"");
    assertThat(out().resolve("labels.csv"))
        .content()
        .contains("0,user,'=rise,6,0.857", "0,user,x,1,");
    assertThat(Files.readAllLines(out().resolve("centroids.csv"))).hasSize(1 + 3 * 48);
  }

  @Test
  void behaviourFindsKindsWhosePhasesDifferAndIsStored() throws Exception {
    SyntheticCurves curves = new SyntheticCurves();
    Random random = new Random(1);
    for (int i = 0; i < 4; i++) {
      int phase = 75 * i;
      curves
          .add("cron-" + i, "u", 1200, at -> (at + phase) % 12 == 0 ? 20 : 2 + random.nextDouble())
          .add("office-" + i, "u", 1200, at -> 50 + 30 * Math.sin((at + phase) * Math.PI / 144))
          .add("noise-" + i, "u", 1200, at -> 25 + 5 * random.nextGaussian());
    }
    Path tables = curves.ingest(folder.resolve("tables"));
    String kinds =
        "select string_agg(distinct split_part(series, '-', 1)) from assignments group by cluster";

    cluster(tables, "--k", 3).assertSucceeded();
    assertThat(rows(out(), kinds)).anyMatch(members -> members.contains(","));

    Outcome outcome = cluster(tables, "--by", "behaviour", "--k", 3);

    outcome.assertSucceeded();
    assertThat(rows(out(), kinds)).containsExactlyInAnyOrder("cron", "office", "noise");
    String[] words = {"low, bursty, hourly cycle", "high, smooth, daily cycle", "medium, noisy"};
    assertThat(outcome.out()).contains(words);
    assertThat(out().resolve("traits.csv")).content().contains(words);
    assertThat(Outcome.summary(out()).get("behaviours").findValuesAsText("description"))
        .containsExactlyInAnyOrder(words);
    myrmex("report", out()).assertSucceeded();
    assertThat(out().resolve("report.html")).content().contains(words).contains("a typical one");

    Path again = folder.resolve("again");
    myrmex("cluster", "--input", tables, "--model", out(), "--out", again).assertSucceeded();
    String all = "select * from assignments order by series";
    assertThat(rows(again, all)).isEqualTo(rows(out(), all));
    cluster(tables, "--by", "behaviour", "--scale", "none").assertRefused("leave out --scale");
    cluster(tables, "--by", "shape", "--model", again).assertRefused("leave out --by");
  }

  @Test
  void withoutScalingTheLevelDecides() throws Exception {
    Path tables =
        new SyntheticCurves()
            .add("a", "u", 8, point -> 1)
            .add("b", "u", 8, point -> 3)
            .add("c", "u", 8, point -> 50)
            .ingest(folder.resolve("tables"));

    cluster(tables, "--k", 2).assertRefused("--k is 2", "1 different shapes among 3 curves");
    cluster(tables, "--k", 2, "--scale", "none").assertSucceeded();

    assertThat(out().resolve("sizes.csv")).hasContent("cluster,curves,inertia\n0,2,16\n1,1,0\n");
    assertThat(Outcome.text(out(), "/flat")).isEqualTo("3");
  }

  @Test
  void onlyTheRangeOfTimeIsClustered() throws Exception {
    Path tables =
        new SyntheticCurves()
            .add("long", "u", 20, point -> point)
            .add("early", "u", 5, point -> 1)
            .ingest(folder.resolve("tables"));

    cluster(tables, "--since", 1500, "--until", "1970-01-01 01:00").assertSucceeded();

    assertThat(rows(out(), "select series, points, first_time, last_time from assignments"))
        .containsExactly("long 8 1500 3600");
    assertThat(Outcome.text(out(), "/settings/since")).isEqualTo("1500");
    assertThat(Outcome.text(out(), "/too_short/count")).isEqualTo("0");
    cluster(tables, "--since", 9000).assertRefused("no curve has 4 points", "--since and --until");
  }

  @Test
  void aDateIsItsWholeDayAndANumberThatMayBeADateIsRefused() throws Exception {
    Path tables =
        new SyntheticCurves()
            .add("long", "u", 600, point -> point)
            .ingest(folder.resolve("tables"));
    cluster(tables, "--since", 20240605).assertRefused("may be a date or seconds", "20240605s");
    cluster(tables, "--until", 2024).assertRefused("may be a date or seconds");

    Outcome outcome = cluster(tables, "--since", "2024s", "--until", "1970-01-01");

    outcome.assertSucceeded();
    assertThat(rows(out(), "select first_time, last_time from assignments"))
        .containsExactly("2100 86100");
    assertThat(outcome.out()).containsPattern("time range +from 2,024 s until 86,399 s");
  }

  @Test
  void newCurvesGoToClustersOfVersionOne() throws Exception {
    Path stored = Files.createDirectory(folder.resolve("stored"));
    Files.writeString(
        stored.resolve("clusters.json"),
        """
        {"format_version": 1, "checksum": 3750980334, "model": {"metric": "cpu_pct",
         "shaping": {"points": 2, "scaling": "STANDARD"}, "centroids": [[-1, 1], [1, -1]]}}
        """);
    Path tables =
        new SyntheticCurves()
            .add("down", "u", 30, point -> 100 - point)
            .add("up", "u", 6, point -> point)
            .ingest(folder.resolve("tables"));

    cluster(tables, "--model", stored).assertSucceeded();

    assertThat(
            rows(out(), "select series, cluster, round(distance, 9) from assignments order by 1"))
        .containsExactly("down 1 0.0", "up 0 0.0");
    myrmex("forecast", "--input", tables, "--clusters", out(), "--out", folder.resolve("model"))
        .assertRefused("only assigns curves to the clusters in " + stored);
    cluster(tables, "--model", stored, "--k", 3).assertRefused("leave out --k");
    cluster(tables, "--model", tables).assertRefused("has no clusters.json");
  }

  @Test
  void badInputIsNamed() throws IOException {
    Path tables = new SyntheticCurves().threeKinds(1, 4, 1).ingest(folder.resolve("tables"));

    cluster(tables, "--metric", "watts")
        .assertRefused("no metric \"watts\"", "cpu_pct, memory_pct");
    cluster(tables, "--k", 4).assertRefused("--k is 4", "the 3 curves");
    cluster(tables, "--k", 0).assertRefused("from 1 to 100");
    cluster(tables, "--holdout", 0.2)
        .assertRefused("no curve has 4 points of cpu_pct before its test part");
    cluster(tables, "--kind", "node").assertRefused("no curve of kind node");
    cluster(Path.of(tables + ".csv")).assertRefused("is a file", "ingest");
    cluster(Files.createDirectory(folder.resolve("empty"))).assertRefused("hold no series");
    cluster(
            new SyntheticCurves()
                .add("huge", "u", 9, point -> 1e200)
                .ingest(folder.resolve("huge")))
        .assertRefused("\"huge\"", "limit is 1e100");
    assertThat(out()).doesNotExist();
  }
}
