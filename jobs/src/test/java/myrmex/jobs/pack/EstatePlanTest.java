package myrmex.jobs.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstatePlanTest {
  private static final String FILES = "--vms @/vms.csv --hosts @/hosts.csv";

  private PackFolder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new PackFolder(root);
  }

  @Test
  void sizesAloneArePackedOnCapacitiesTimesTheOvercommit() throws IOException {
    folder.write("vms.csv", "series,size.cpu,size.mem\na,4,1\nb,4,1\nc,4,1\nd,4,1\n");

    folder.plan("--vms @/vms.csv --capacity 4,100").assertSucceeded();
    assertThat(folder.keys("out", "/hosts", "/steps")).containsExactly("4", "1");

    folder.plan("--vms @/vms.csv --capacity 4,100 --overcommit cpu=2:1").assertSucceeded();
    assertThat(folder.keys("out", "/hosts", "/estate/highest_overcommit/cpu"))
        .containsExactly("2", "2.0");
    assertThat(folder.lines("out/hosts.csv"))
        .containsExactly("host,series,peak_cpu,peak_mem", "0,2,8,2", "1,2,8,2");
  }

  @Test
  void theCheapestTypesAreChosenAndThePlanReadsBack() throws IOException {
    folder.write("vms.csv", "series,size.cpu,size.gpus\na,4,0\nb,4,0\nc,4,1\n");
    folder.write(
        "hosts.csv", "type,count,cpu,gpus,watts\nplain,,4,0,100\ngpu,1,4,2,700\nbig,,16,4,2000\n");

    folder.plan(FILES).assertSucceeded();

    assertThat(folder.keys("out", "/cost", "/hosts_by_type/plain", "/hosts_by_type/gpu"))
        .containsExactly("900.0", "2", "1");
    assertThat(folder.lines("out/placement.csv")).contains("series,host,type", "c,gpu-1,gpu");
    assertThat(folder.lines("out/hosts.csv"))
        .contains(
            "host,series,peak_cpu,peak_gpus,type,capacity.cpu,capacity.gpus,cost",
            "gpu-1,1,4,1,gpu,4,2,700");
    folder
        .check("@/out/placement.csv", "--vms @/vms.csv --hosts @/out/hosts.csv")
        .assertSucceeded();
    assertThat(folder.keys("score", "/cost", "/overload")).containsExactly("900.0", "0.0");
    folder
        .run("pack --algorithm greedy --from @/out/placement.csv --out @/next " + FILES)
        .assertSucceeded();
    assertThat(folder.keys("next", "/moves", "/cost_before")).containsExactly("0", "900.0");
  }

  @Test
  void everyKindOfRuleIsKept() throws IOException {
    folder.write(
        "vms.csv",
        """
        series,size.cpu,group,max_per_host,apart,together,pinned
        w1,1,web,2,,,
        w2,1,web,,,,no
        w3,1,web,,,,
        db1,1,,,db; x,,esx7
        db2,1,,,db,pair,
        cache,1,,,x,pair,FALSE
        """);

    folder.plan("--vms @/vms.csv --capacity 100").assertSucceeded();

    assertThat(folder.hostOf("db1")).isEqualTo("esx7").isNotEqualTo(folder.hostOf("db2"));
    assertThat(folder.hostOf("cache")).isEqualTo(folder.hostOf("db2"));
    assertThat(new String[] {folder.hostOf("w1"), folder.hostOf("w2"), folder.hostOf("w3")})
        .contains("esx7", "0");
    assertThat(folder.keys("out", "/hosts", "/estate/rules")).containsExactly("2", "5");
  }

  @Test
  void rulesThatConflictAreNamedAndNoOthers() throws IOException {
    folder.write(
        "vms.csv",
        "series,size.cpu,apart,together\na,1,far,near\nb,1,far,near\nc,1,other,\nd,1,other,\n");

    Outcome outcome = folder.plan("--vms @/vms.csv --capacity 10");

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err()).contains("\"far\"", "\"near\"").doesNotContain("\"other\"");
  }

  @Test
  void movesMakeRoomFirstAndNeedNoLimit() throws IOException {
    folder.write("vms.csv", "series,size.mem,pinned\na,6,h2\nb,6,h3\nc,4,yes\n");
    folder.write("hosts.csv", "host,mem\nh1,10\nh2,10\nh3,10\n");
    folder.write("now.csv", "series,host\na,h1\nb,h2\nc,h3\n");

    folder.plan(FILES + " --from @/now.csv").assertSucceeded();

    assertThat(folder.lines("out/moves.csv"))
        .containsExactly("series,from,to", "b,h2,h3", "a,h1,h2");
    assertThat(folder.keys("out", "/hosts_before", "/hosts", "/moves"))
        .containsExactly("3", "2", "2");
  }

  @Test
  void aPinToAMisspeltRunningHostOpensNoNewOne() throws IOException {
    folder.write("vms.csv", "series,size.cpu,pinned\na,1,ESX1\n");
    folder.write("now.csv", "series,host\na,esx1\n");

    folder.plan("--vms @/vms.csv --capacity 5 --from @/now.csv").assertRefused("ESX1", "esx1");
  }

  @Test
  void aSpareIsCountedAndListedAndThenALossIsSurvived() throws IOException {
    folder.write("vms.csv", "series,size.cpu\na,6\nb,6\n");
    folder.write("hosts.csv", "name,capacity.cpu,cost\nm,10,5\n");

    folder.plan(FILES + " --spare 1").assertSucceeded();

    assertThat(folder.keys("out", "/hosts", "/spare_hosts", "/lower_bound", "/cost", "/cost_bound"))
        .containsExactly("3", "1", "3", "15.0", "15.0");
    assertThat(folder.lines("out/hosts.csv")).endsWith("m-3,0,0,m,10,5,true");
    String hosts = "--vms @/vms.csv --hosts @/out/hosts.csv --spare ";
    folder.check("@/out/placement.csv", hosts + 1).assertSucceeded();
    assertThat(folder.keys("score", "/failover/survives")).containsExactly("true");
    folder.check("@/out/placement.csv", hosts + 2).assertSucceeded();
    assertThat(folder.keys("score", "/failover/survives")).containsExactly("false");
  }

  @Test
  void besideCurvesSizesLimitAHostOnlyByARatio() throws IOException {
    folder.ingest("series,time,cpu\na,0,1\na,300,2\nb,0,2\nb,300,1\nunlisted,0,1\n");
    folder.write("vms.csv", "series,size.cpu,vcpus\na,8,4\nb,8,4\nnew,3,1\nghost,,\n");
    folder.write("hosts.csv", "type,cpu,vcpus\nm,10,2\n");

    Outcome loose = folder.plan("--input @/in " + FILES);

    loose.assertSucceeded();
    assertThat(
            folder.keys(
                "out",
                "/hosts",
                "/series",
                "/estate/highest_overcommit/cpu",
                "/estate/series_by_sizes",
                "/estate/series_left_out"))
        .containsExactly("1", "4", "2.0", "1", "1");
    assertThat(folder.lines("out/loads.csv")).contains("m-1,0,7", "m-1,300,6");
    assertThat(loose.out()).contains("left out: ghost");
    for (String ratio : new String[] {"1.5", "vcpus=4:1"}) {
      folder.plan("--input @/in --overcommit " + ratio + " " + FILES).assertSucceeded();
      assertThat(folder.keys("out", "/hosts")).containsExactly("2");
    }
  }

  @Test
  void aLoadInPercentHasASizeOfAHundred() throws IOException {
    folder.ingest("series,time,cpu_pct\na,0,1\nb,0,1\nc,0,1\n");
    folder.write("vms.csv", "series\na\n");

    folder.plan("--input @/in --vms @/vms.csv --capacity 100 --overcommit 2").assertSucceeded();

    assertThat(folder.keys("out", "/hosts")).containsExactly("2");
  }

  @Test
  void curvesAndSizesGiveAdviceOnTheSizes() throws IOException {
    folder.ingest(
        IntStream.range(0, 900)
            .mapToObj(step -> "a,%1$d,10\nb,%1$d,10\nfull,%1$d,19\n".formatted(300 * step))
            .collect(Collectors.joining("", "series,time,mem\n", "")));
    folder.write("vms.csv", "series,size.mem\na,60\nb,60\nfull,20\n");

    folder.plan("--input @/in --vms @/vms.csv --capacity 100").assertSucceeded();

    assertThat(
            folder.keys(
                "out",
                "/right_sizing/too_large",
                "/right_sizing/too_small",
                "/right_sizing/hosts_saved"))
        .containsExactly("2", "1", "1");
    assertThat(folder.lines("out/right-sizing.csv").get(3)).startsWith("full,too-small,");
    assertThat(Files.readString(folder.root().resolve("out/report.html"))).contains("Right-sizing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--vms @/vms.csv | either --capacity or --hosts",
        "--capacity 5 | --input",
        "--vms @/vms.csv --capacity 5,5 | one capacity for each metric",
        "--vms @/vms.csv --capacity 5 --metrics disk | size.disk",
        "--vms @/vms.csv --capacity 5 --since 300 | needs the curves",
        "--vms @/vms.csv --capacity 5 --overcommit 0 | ratio from",
        "--vms @/vms.csv --capacity 5 --overcommit 2,3 | 2 ratios",
        "--vms @/vms.csv --capacity 5 --overcommit cpus=2 | cpus",
        "--vms @/vms.csv --capacity 5 --spare -1 | --spare",
        "--vms @/vms.csv --capacity 5 | only --from tells",
        "--vms @/vms.csv --hosts @/hosts.csv --from @/now.csv | whose type is unknown",
        "--input @/in --vms @/vms.csv --capacity 5 --backtest | --backtest"
      })
  void badUsageIsNamed(String options, String message) throws IOException {
    folder.write("vms.csv", "series,size.cpu,pinned\na,1,yes\n");
    folder.write("hosts.csv", "type,cpu\ns,1\nm,2\n");
    folder.write("now.csv", "series,host\na,esx1\n");

    folder.plan(options).assertRefused(message);
  }
}
