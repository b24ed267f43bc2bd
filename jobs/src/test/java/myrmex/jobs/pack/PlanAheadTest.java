package myrmex.jobs.pack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanAheadTest {
  private static final int DAY = 288;
  private static final String FIRST_DAY = "--until " + (DAY - 1) * 300;

  private PackFolder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new PackFolder(root);
  }

  /** Forty series of noise about 10. After the first day they are so many times as high. */
  private void ingestNoise(int steps, double later) throws IOException {
    StringBuilder csv = new StringBuilder("series,time,cpu_pct,memory_pct\n");
    Random random = new Random(1);
    for (int row = 0; row < 40 * steps; row++) {
      int step = row % steps;
      csv.append(
          "s%d,%d,%s,1\n"
              .formatted(row / steps, step * 300, random.nextInt(21) * (step < DAY ? 1 : later)));
    }
    folder.ingest(csv.toString());
  }

  private Outcome plan(String options) {
    return folder.run(
        "pack --input @/in --steps 100000 --ants 1 --rounds 1 --overwrite --out @/out " + options);
  }

  private JsonNode summary(String result) throws IOException {
    return Outcome.summary(folder.root().resolve(result));
  }

  private double overloadOnTheSecondDay() throws IOException {
    folder
        .check("@/out/placement.csv", "--input @/in --capacity 100 --since " + DAY * 300)
        .assertSucceeded();
    return summary("score").get("overload").asDouble();
  }

  @Test
  void theDefaultHoldsOnTheNextDayWhereHindsightDoesNot() throws IOException {
    ingestNoise(2 * DAY, 1);

    plan("--capacity 100 --hindsight " + FIRST_DAY).assertSucceeded();
    double ofHindsight = overloadOnTheSecondDay();
    assertThat(summary("score").get("expected_overload").asDouble()).isGreaterThan(0.001);
    Outcome planned = plan("--capacity 100 " + FIRST_DAY);

    planned.assertSucceeded();
    assertThat(overloadOnTheSecondDay()).isLessThanOrEqualTo(0.001).isLessThan(ofHindsight);
    assertThat(summary("out").get("expected_overload").asDouble()).isBetween(1e-9, 0.001);
    assertThat(planned.out()).contains("expected overload").doesNotContain("optimal");
    assertThat(folder.lines("out/hosts.csv").get(0)).endsWith(",expected_overload");
    assertThat(folder.root().resolve("out/report.html")).content().contains("Hosts against risk");
  }

  @Test
  void aPlanReadsBackWithoutMovesAndAHigherRiskSavesHosts() throws IOException {
    ingestNoise(DAY, 1);
    plan("--capacity 100").assertSucceeded();
    int hosts = summary("out").get("hosts").asInt();
    folder.write("now.csv", String.join("\n", folder.lines("out/placement.csv")));

    plan("--capacity 100 --from @/now.csv --max-moves 0").assertSucceeded();
    assertThat(folder.keys("out", "/hosts", "/moves")).containsExactly("" + hosts, "0");
    plan("--capacity 100 --from @/now.csv --overload 15%").assertSucceeded();
    assertThat(summary("out").get("hosts").asInt()).isLessThan(hosts);
    assertThat(summary("out").get("expected_overload").asDouble()).isBetween(0.001, 0.15);
  }

  @Test
  void aSpareIsAsLargeAsTheHostsMayBecomeFull() throws IOException {
    ingestNoise(DAY, 1);
    folder.write("hosts.csv", "type,cpu_pct,cost\nlarge,1000,5\nsmall,600,4\ntiny,100,3\n");
    folder.write("vms.csv", "series,size.cpu_pct,together\ns0,,x\ns1,,x\nnew,150,\n");

    plan("--hosts @/hosts.csv --vms @/vms.csv --spare 1").assertSucceeded();

    assertThat(folder.keys("out", "/hosts", "/hosts_by_type/large", "/series"))
        .containsExactly("2", "2", "41");
  }

  @Test
  void noMoreHostsAreTakenThanTheProvisionedSizesNeed() throws IOException {
    ingestNoise(DAY, 1);
    folder.write(
        "vms.csv",
        IntStream.range(0, 40)
            .mapToObj(one -> "s" + one + ",20\n")
            .collect(Collectors.joining("", "series,size.cpu_pct\n", "")));

    plan("--capacity 60 --overload 0.001% --vms @/vms.csv").assertSucceeded();

    assertThat(folder.keys("out", "/hosts", "/expected_overload")).containsExactly("14", "0.0");
  }

  @Test
  void noRiskSendsASeriesToAHostThatLacksItsMetric() throws IOException {
    folder.ingest(
        IntStream.range(0, 30 * DAY)
            .mapToObj(
                row -> "s%d,%d,9,%d\n".formatted(row / DAY, row % DAY * 300, row < 20 ? 1 : 0))
            .collect(Collectors.joining("", "series,time,cpu,gpus\n", "")));
    folder.write("hosts.csv", "type,cpu,gpus,cost\nplain,10,0,1\ngpu,10,2,50\n");

    plan("--hosts @/hosts.csv --overload 20%").assertSucceeded();

    assertThat(folder.hostOf("s0")).isEqualTo("gpu-1");
  }

  @Test
  void aShortHistoryIsSizedByPeaksAndSaysSo() throws IOException {
    folder.ingest("series,time,cpu\na,0,9\na,300,1\nb,0,1\nb,300,9\n");

    Outcome planned = plan("--capacity 10");

    planned.assertSucceeded();
    assertThat(planned.out()).contains("past peaks", "too little").doesNotContain("optimal");
    assertThat(summary("out").get("hosts").asInt()).isEqualTo(2);
    assertThat(summary("out").get("expected_overload").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "--overload 0.1, write it with %",
    "--overload 0%, No plan can promise 0",
    "'--overload 0,1%', one share",
    "--overload 1% --hindsight, --hindsight",
    "--ahead 1m, one step",
    "--ahead 3d, twice the history",
    "--backtest, --holdout"
  })
  void badOptionsAreNamed(String options, String message) throws IOException {
    folder.ingest("series,time,cpu\na,0,9\na,300,1\n");

    plan("--capacity 10 " + options).assertRefused(message);
  }

  @Test
  void aForecastIsCheckedOnItsTestWindowsAndMustContinueTheInput() throws IOException {
    ingestNoise(DAY, 1);
    folder
        .run("forecast --input @/in --k 1 --epochs 1 --horizon 12 --test-from 72000 --out @/model")
        .assertSucceeded();

    plan("--metrics cpu_pct,memory_pct --capacity 100,100 --forecast @/model").assertSucceeded();

    assertThat(
            folder.keys("out", "/steps", "/risk/forecast_check/windows", "/metrics_at_past_peak/0"))
        .containsExactly("12", "4", "memory_pct");
    plan("--capacity 5 --forecast @/model").assertRefused("fits no host");
    plan("--capacity 100 --forecast @/model --until 3000").assertRefused("starts later");
    plan("--metrics memory_pct --capacity 100 --forecast @/model")
        .assertRefused("cpu_pct", "--metrics");
    folder.write("more.csv", "series,time,cpu_pct\ns0,900000,1\ns0,900300,1\n");
    folder.run("ingest --input @/more.csv --out @/later").assertSucceeded();
    folder
        .run("pack --input @/later --capacity 100 --forecast @/model --out @/late")
        .assertRefused("ends before --input");
  }

  @Test
  void theBacktestsPlansKnowNothingOfTheLaterPart(@TempDir Path other) throws IOException {
    String options = "--capacity 100 --backtest --epochs 1 --holdout 0.04 --overload 1%";
    ingestNoise(DAY + 12, 1);
    plan(options).assertSucceeded();
    JsonNode calm = summary("out").get("backtest");
    folder = new PackFolder(other);
    ingestNoise(DAY + 12, 3);
    plan(options).assertSucceeded();
    JsonNode surge = summary("out").get("backtest");

    assertThat(calm.findValuesAsText("method"))
        .containsSubsequence("past-peaks", "past-curves", "default", "forecast", "lstm");
    assertThat(surge.findValuesAsText("hosts")).isEqualTo(calm.findValuesAsText("hosts"));
    assertThat(calm.get(4).get("overloaded_share").asDouble()).isLessThan(0.03);
    assertThat(surge.get(4).get("overloaded_share").asDouble()).isGreaterThan(0.5);
  }
}
