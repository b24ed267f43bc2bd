package myrmex.yarn;

import static myrmex.yarn.Client.OWN_CONTAINERS;
import static myrmex.yarn.Command.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The job jar on YARN. Add cluster tests here, each with paths of its own. */
@ExtendWith(Shared.class)
class HadoopJarIT {
  /** The driver never reaches the application master, just as when that has already gone. */
  private static final List<String> NO_APPLICATION_MASTER =
      List.of("-D", "mapreduce.job.am-access-disabled=true", "-Dipc.client.connect.max.retries=0");

  private static final String SUBMITTED = "submitted as application_";

  private static MiniCluster cluster;
  private static Reference reference;

  private final Client client = new Client(cluster);

  @BeforeAll
  static void upload(Reference sharedReference, MiniCluster sharedCluster) throws IOException {
    reference = sharedReference;
    cluster = sharedCluster;
    reference.upload(cluster, "");
  }

  @Test
  void generateWritesTheSameTraceThoughOnlyTheResourceManagerAnswers() throws Exception {
    client
        .hadoopJar()
        .with(NO_APPLICATION_MASTER, Reference.GENERATE, "--out", "/generated")
        .run()
        .assertSucceeded();

    assertThat(client.applications()).isEqualTo(1);
    reference.assertSameTrace(cluster.download("/generated"));
  }

  @Test
  void runGivesTheSameTablesAndScheduleAsTheEmbeddedRunner() throws Exception {
    Command.Result result =
        client
            .myrmex()
            .with(Reference.RUN, "--input", "/trace", "--fleet", "/fleet.csv", "--out", "/result")
            .with("-conf", Build.ROOT.resolve("conf/yarn-example.xml"))
            // As many as the example gives a task, which can then run in the application master.
            .with("-D", "yarn.app.mapreduce.am.resource.cpu-vcores=4")
            .run()
            .assertSucceeded();

    assertThat(client.applications())
        .as("parse, runs, series; a sample and a round; two rounds")
        .isEqualTo(7);
    assertThat(result.err()).contains(SUBMITTED).doesNotContain("INFO", "log4j");
    Path copy = cluster.download("/result");
    reference.assertSameResult(copy);
    assertThat(copy.resolve("_logs/hadoop.log")).content().contains("Submitted application");
  }

  @ParameterizedTest
  @CsvSource({"pbs, false", "swf, false", "google-2019, false", "series, true"})
  void eachFormatGivesTheSameTablesAsTheEmbeddedRunner(
      String format, boolean oldestHadoop, @TempDir Path folder) throws Exception {
    Path tables = generateAndIngest(format, 250, folder);
    cluster.upload(folder.resolve(format + "-log"), "/" + format);

    // A log of one file is appended to itself, which tests the append on HDFS at little cost.
    for (int pass = 0; pass < (format.equals("swf") ? 2 : 1); pass++) {
      (oldestHadoop ? client.oldestMyrmex() : client.myrmex())
          .with("ingest", "--append", "--format", format)
          .with("--input", "/" + format, "--out", "/tables-" + format)
          .run()
          .assertSucceeded();
    }

    Reference.assertSameTables(tables, cluster.download("/tables-" + format));
  }

  /** The test above has the islands of shared VMs. */
  @ParameterizedTest
  @CsvSource({"--exclusive", "--arrivals"})
  void otherColoniesIslandsMatchThoseOnThreads(String option, @TempDir Path folder)
      throws Exception {
    List<String> schedule =
        words("schedule --steps 2000 --ants 2 --rounds 1 --ants-only " + option);
    Path tables = reference.result().resolve("ingest");
    Embedded.myrmex(schedule, "--tasks", tables, "--fleet", Reference.FLEET, "--out", folder);

    Command.Result result =
        client
            .myrmex()
            .with(schedule, "--tasks", "/tables", "--fleet", "/fleet.csv", "--out", "/" + option)
            .run();

    assertThat(result.assertSucceeded().err()).contains(SUBMITTED);
    assertThat(cluster.download("/" + option).resolve("assignment.csv"))
        .hasSameBinaryContentAs(folder.resolve("assignment.csv"));
  }

  @Test
  void replaysAsMapTasksMatchThoseOnThreads(@TempDir Path folder) throws Exception {
    Path tables = generateAndIngest("swf", 400, folder);
    cluster.upload(tables, "/queue");
    List<String> replay = words("replay --policy easy,colony --load 3");
    Embedded.myrmex(replay, "--input", tables, "--out", folder.resolve("replay"));

    Command.Result result =
        client.myrmex().with(replay, "--input", "/queue", "--out", "/replay").run();

    assertThat(result.assertSucceeded().err()).contains(SUBMITTED);
    assertThat(cluster.download("/replay").resolve("waits.csv"))
        .hasSameTextualContentAs(folder.resolve("replay/waits.csv"));
  }

  /** Returns the tables, which are in {@code FORMAT} beside {@code FORMAT-log}. */
  private static Path generateAndIngest(String format, int rows, Path folder) throws Exception {
    Path log = folder.resolve(format + "-log");
    Path tables = folder.resolve(format);
    Embedded.myrmex("generate", "--format", format, "--rows", rows, "--out", log);
    Embedded.myrmex("ingest", "--format", format, "--input", log, "--out", tables);
    return tables;
  }

  /** {@link SlowFaultsIT} repeats this with the largest training set. */
  @Test
  void networksTrainWithinTheirContainersAndMatchTheEmbeddedRunners(@TempDir Path folder)
      throws Exception {
    assertForecastMatchesEmbedded(cluster, client.myrmex(), 2000, folder);
  }

  static void assertForecastMatchesEmbedded(
      MiniCluster cluster, Command myrmex, int rows, Path folder) throws Exception {
    Path tables = generateAndIngest("series", rows, folder);
    Path kinds = folder.resolve("kinds");
    Path model = folder.resolve("model");
    Embedded.myrmex("cluster", "--input", tables, "--k", 2, "--holdout", 0.2, "--out", kinds);
    Embedded.myrmex(
        "forecast", "--input", tables, "--clusters", kinds, "--epochs", 1, "--out", model);
    cluster.upload(tables, "/curves");
    cluster.upload(kinds, "/kinds");

    myrmex
        .with(words("forecast --input /curves --clusters /kinds --epochs 1 --out /model"))
        .with("-Dmapreduce.map.maxattempts=1", "-Dmapreduce.reduce.maxattempts=1")
        // Too small for a task that trains, which therefore gets a container of its own.
        .with("-Dyarn.app.mapreduce.am.resource.mb=1536")
        .run()
        .assertSucceeded();

    Reference.assertSameForecast(model, cluster.download("/model"));
  }

  /** So the cluster does enforce the limits that the other tests keep to. */
  @Test
  void aHeapThatFillsItsContainerLeavesANetworkNoRoom(@TempDir Path folder) throws Exception {
    cluster.upload(generateAndIngest("series", 6000, folder), "/cramped/series");

    client
        .myrmex()
        .with(words("thermal fit --input /cramped/series --steps 1000000 --out /cramped/model"))
        .with(OWN_CONTAINERS, "-Dmapreduce.map.maxattempts=1", "-Dmapreduce.map.memory.mb=448")
        .with("-Dmapreduce.map.java.opts=-Xms400m -Xmx400m -XX:+AlwaysPreTouch")
        // YARN's report quotes the command line, and is cut short if that has the class path.
        .with(MiniCluster.containerOptions(Command.QUICK_START))
        .run()
        .assertFailed(1, "thermal fit", "memory limit", "mapreduce.map.memory.mb");
  }

  @Test
  void aRoomIsLearnedAndAnAllocatorTrainedAsOnTheEmbeddedRunner(@TempDir Path folder)
      throws Exception {
    cluster.upload(generateAndIngest("series", 6000, folder), "/thermal/series");
    cluster.upload(generateAndIngest("pbs", 9000, folder), "/thermal/pbs");
    String room =
        " --model @/model --jobs @/pbs --racks 2 --servers-per-rack 8 --largest-job 48 --days 1";
    for (String command :
        List.of(
            "fit --input @/series --steps 100 --out @/model",
            "train --rounds 2 --episodes 2 --steps 20 --out @/policy" + room,
            "evaluate --policy @/policy --seeds 2 --out @/comparison" + room)) {
      Embedded.myrmex(thermal(command, folder.toString()));
      // So that ND4J runs in the containers of both releases.
      Command hadoop =
          command.startsWith("fit")
              ? client.oldestHadoopJar().with(OWN_CONTAINERS)
              : client.myrmex();
      assertThat(hadoop.with(thermal(command, "/thermal")).run().assertSucceeded().err())
          .contains(SUBMITTED);
    }
    Path fetched = cluster.download("/thermal");
    for (String file :
        List.of(
            "model/model.json",
            "policy/policy.json",
            "policy/learning-curve.csv",
            "comparison/episodes.csv")) {
      assertThat(fetched.resolve(file)).hasSameTextualContentAs(folder.resolve(file));
    }
  }

  private static List<String> thermal(String command, String root) {
    return words("thermal " + command).stream().map(word -> word.replace("@", root)).toList();
  }

  @Test
  void aGridStudyOnTheOldestHadoopGivesTheSameRepetitionsAsTheEmbeddedRunner(@TempDir Path folder)
      throws Exception {
    Path scenario =
        Files.writeString(folder.resolve("small.csv"), "setting,value\nrequests,10\nschedulers,2");
    cluster.upload(scenario, "/small.csv");
    List<String> study = words("grid compete --seeds 2");

    Embedded.myrmex(study, "--scenario", scenario, "--out", folder.resolve("out"));
    Command.Result result =
        client
            .oldestMyrmex()
            .with(study, "--scenario", "/small.csv", "--out", "/grid")
            .run()
            .assertSucceeded();

    assertThat(result.err()).contains(SUBMITTED);
    assertThat(cluster.download("/grid").resolve("repetitions.csv"))
        .hasSameTextualContentAs(folder.resolve("out/repetitions.csv"));
  }

  @Test
  void packGivesTheSamePlacementAsTheEmbeddedRunner(@TempDir Path folder) throws Exception {
    StringBuilder csv = new StringBuilder("series,time,cpu\n");
    Random random = new Random(1);
    for (int row = 0; row < 600; row++) {
      csv.append("s%d,%d,%d\n".formatted(row / 10, row % 10 * 300, random.nextInt(30)));
    }
    Path log = Files.writeString(folder.resolve("log.csv"), csv);
    Path tables = folder.resolve("tables");
    Embedded.myrmex("ingest", "--format", "series", "--input", log, "--out", tables);
    cluster.upload(tables, "/to-pack");
    List<String> pack =
        words("pack --hindsight --metrics=cpu --capacity=100 --steps=100000 --ants=2 --rounds=1");

    Embedded.myrmex(pack, "--input", tables, "--out", folder.resolve("out"));
    Command.Result result =
        client
            .myrmex()
            .with(pack, "--input", "/to-pack", "--out", "/packed")
            .run()
            .assertSucceeded();

    assertThat(result.err()).contains(SUBMITTED);
    assertThat(cluster.download("/packed").resolve("placement.csv"))
        .hasSameTextualContentAs(folder.resolve("out/placement.csv"));
  }

  @Test
  void doctorFindsTheNestedLibrariesAndTheCluster() throws Exception {
    assertThat(client.hadoopJar().with("doctor").run().assertSucceeded().out())
        .containsPattern("Myrmex +" + Build.VERSION)
        .containsPattern("engine +yarn")
        .containsPattern("file system +hdfs://")
        .containsPattern("zstd +loaded")
        .contains(gpuOfThisMachine());
  }

  @Test
  void cutOffGzipFoundInATaskIsBadInputAndIsNotRetried(@TempDir Path folder) throws Exception {
    String shard = "task_usage/part-00000-of-00001.csv.gz";
    byte[] whole = Files.readAllBytes(reference.trace().resolve(shard));
    // Far beyond the first lines, which the driver looks at.
    Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 100));
    cluster.upload(cut, "/cut/" + shard);

    Command.Result result =
        client
            .myrmex()
            .with(words("ingest --format google-2011 --input /cut --out /cut-tables"))
            .with(OWN_CONTAINERS, "-Dmapreduce.map.maxattempts=1000")
            .run();

    result.assertFailed(2, "/cut/" + shard, "cut off");
    assertThat(result.err()).contains(SUBMITTED);
    assertThat(cluster.exists("/cut-tables")).isFalse();
  }

  @Test
  void demandingAGpuWhereThereIsNoneFailsWithTheCause() throws Exception {
    String gpu = gpuOfThisMachine();
    assumeFalse(gpu.startsWith("usable"), "this machine has a GPU");
    String cause = gpu.substring(0, gpu.indexOf(';'));

    client
        .hadoopJar()
        .with(words("schedule --tasks /tables --device gpu --islands 1 --ants-only"))
        .with("--fleet", "/fleet.csv", "--out", "/on-gpu")
        .with(OWN_CONTAINERS, "-Dmapreduce.map.maxattempts=1")
        .run()
        .assertFailed(1, "--device gpu cannot be had: " + cause, "yarn logs -applicationId");

    assertThat(cluster.exists("/on-gpu")).isFalse();
  }

  @Test
  void containerThatNoNodeCanHoldFailsWithYarnsReason() throws Exception {
    client
        .myrmex()
        .with(Reference.GENERATE, "--out", "/too-large", "-D", "mapreduce.map.memory.mb=1000000")
        .with(NO_APPLICATION_MASTER)
        .run()
        .assertFailed(1, "more than the supported max container capability");

    assertThat(cluster.exists("/too-large")).isFalse();
  }

  @Test
  void askingYarnForAGpuThatItDoesNotManageIsRefused() throws Exception {
    client
        .myrmex()
        .with(Reference.GENERATE, "--out", "/no-gpu", "-D", "mapreduce.map.resource.yarn.io/gpu=1")
        .run()
        .assertFailed(2, "yarn.resource-types", "DominantResourceCalculator");

    assertThat(client.applications()).isZero();
  }

  /** What {@code bin/myrmex doctor} says of the GPU. */
  private static String gpuOfThisMachine() throws ReflectiveOperationException {
    String line =
        Embedded.myrmex("doctor")
            .lines()
            .filter(row -> row.startsWith("GPU "))
            .findFirst()
            .orElseThrow();
    return line.substring("GPU ".length()).strip();
  }
}
