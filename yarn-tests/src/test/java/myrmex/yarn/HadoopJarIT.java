package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code hadoop jar myrmex-job.jar}. Add cluster tests here, where they share one cluster. */
class HadoopJarIT {
  /** The driver never reaches the application master, just as when that has already gone. */
  private static final List<String> NO_APPLICATION_MASTER =
      List.of("-D", "mapreduce.job.am-access-disabled=true", "-Dipc.client.connect.max.retries=0");

  private static MiniCluster cluster;
  private static Reference reference;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException, InterruptedException {
    reference = Reference.makeIn(folder);
    cluster = new MiniCluster(folder, 1);
    cluster.upload(reference.trace(), "/trace");
    cluster.upload(Reference.FLEET, "/fleet.csv");
  }

  @AfterAll
  static void stop() throws IOException {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void generateWritesTheSameTraceThoughOnlyTheResourceManagerAnswers() throws Exception {
    int before = cluster.applications();
    cluster
        .hadoopJar()
        .with(cluster.genericOptions())
        .with(NO_APPLICATION_MASTER)
        .with(Reference.GENERATE)
        .with("--out", "/generated")
        .run()
        .assertSucceeded();

    assertThat(cluster.applications() - before).isEqualTo(1);
    reference.assertSameTrace(cluster.download("/generated"));
  }

  @Test
  void runGivesTheSameTablesAndScheduleAsTheEmbeddedRunner() throws Exception {
    int before = cluster.applications();
    Command.Result result =
        cluster
            .hadoopJar()
            .with(Reference.RUN)
            .with("--input", "/trace", "--fleet", "/fleet.csv", "--out", "/result")
            .with(cluster.genericOptions())
            .with("-conf", Build.ROOT.resolve("conf/yarn-example.xml"))
            .run()
            .assertSucceeded();

    assertThat(cluster.applications() - before)
        .as("parse, runs, series; a sample and a round; two rounds")
        .isEqualTo(7);
    assertThat(result.err()).contains("submitted as application_").doesNotContain("INFO", "log4j");
    Path copy = cluster.download("/result");
    reference.assertSameResult(copy);
    assertThat(copy.resolve("_logs/hadoop.log")).content().contains("Submitted application");
  }

  @ParameterizedTest
  @CsvSource({"pbs, false", "swf, false", "google-2019, false", "series, true"})
  void eachFormatGivesTheSameTablesAsTheEmbeddedRunner(
      String format, boolean oldestHadoop, @TempDir Path folder) throws Exception {
    Path trace = folder.resolve("trace");
    Path tables = folder.resolve("tables");
    Command.launcher()
        .with("generate", "--format", format, "--rows", 250, "--out", trace)
        .run()
        .assertSucceeded();
    Command.launcher()
        .with("ingest", "--format", format, "--input", trace, "--out", tables)
        .run()
        .assertSucceeded();
    cluster.upload(trace, "/" + format);

    // A log of one file is appended to itself, which tests the append on HDFS at little cost.
    for (int pass = 0; pass < (format.equals("swf") ? 2 : 1); pass++) {
      (oldestHadoop ? cluster.oldestHadoopJar() : cluster.hadoopJar())
          .with(
              "ingest",
              "--append",
              "--format",
              format,
              "--input",
              "/" + format,
              "--out",
              "/tables-" + format)
          .with(cluster.genericOptions())
          .run()
          .assertSucceeded();
    }

    Reference.assertSameTables(tables, cluster.download("/tables-" + format));
  }

  /** The training set is as large as one can be. */
  @Test
  void networksTrainWithinTheirContainersAndMatchTheEmbeddedRunners(@TempDir Path folder)
      throws Exception {
    Path log = folder.resolve("log");
    Path tables = folder.resolve("tables");
    Path kinds = folder.resolve("kinds");
    Path model = folder.resolve("model");
    for (List<?> command :
        List.of(
            List.of("generate", "--format", "series", "--rows", 380_000, "--out", log),
            List.of("ingest", "--format", "series", "--input", log, "--out", tables),
            List.of("cluster", "--input", tables, "--k", 2, "--holdout", 0.2, "--out", kinds),
            List.of(
                "forecast",
                "--input",
                tables,
                "--clusters",
                kinds,
                "--epochs",
                1,
                "--out",
                model))) {
      Command.launcher().with(command.toArray()).run().assertSucceeded();
    }
    cluster.upload(tables, "/curves");
    cluster.upload(kinds, "/kinds");
    Command forecast =
        cluster
            .hadoopJar()
            .with("forecast", "--input", "/curves", "--clusters", "/kinds", "--epochs", 1)
            .with("-D", "mapreduce.reduce.maxattempts=1")
            .with(cluster.genericOptions());

    forecast.with("--out", "/model").run().assertSucceeded();
    Reference.assertSameForecast(model, cluster.download("/model"));

    // The limits are enforced: a heap that fills its container leaves no room outside it.
    forecast
        .with(
            "--out",
            "/cramped",
            "-D",
            "mapreduce.reduce.memory.mb=448",
            "-D",
            "mapreduce.reduce.java.opts=-Xms400m -Xmx400m -XX:+AlwaysPreTouch")
        .run()
        .assertFailed(1, "forecast, training", "memory limit", "mapreduce.reduce.memory.mb");
  }

  @Test
  void aRoomIsLearnedAndAnAllocatorTrainedAsOnTheEmbeddedRunner(@TempDir Path folder)
      throws Exception {
    for (Map.Entry<String, Integer> rows : Map.of("series", 6000, "pbs", 9000).entrySet()) {
      String format = rows.getKey();
      Path log = folder.resolve(format + "-log");
      Command.launcher()
          .with("generate", "--format", format, "--rows", rows.getValue(), "--out", log)
          .run()
          .assertSucceeded();
      Command.launcher()
          .with("ingest", "--format", format, "--input", log, "--out", folder.resolve(format))
          .run()
          .assertSucceeded();
      cluster.upload(folder.resolve(format), "/thermal/" + format);
    }
    String room =
        " --model @/model --jobs @/pbs --racks 2 --servers-per-rack 8 --largest-job 48 --days 1";
    for (String command :
        List.of(
            "fit --input @/series --steps 100 --out @/model",
            "train --rounds 2 --episodes 2 --steps 20 --out @/policy" + room,
            "evaluate --policy @/policy --seeds 2 --out @/comparison" + room)) {
      Command.launcher().with(thermal(command, folder.toString())).run().assertSucceeded();
      // So that ND4J runs in the containers of both releases.
      Command hadoop = command.startsWith("fit") ? cluster.oldestHadoopJar() : cluster.hadoopJar();
      assertThat(
              hadoop
                  .with(thermal(command, "/thermal"))
                  .with(cluster.genericOptions())
                  .run()
                  .assertSucceeded()
                  .err())
          .contains("submitted as application_");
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

  @Test
  void aGridStudyOnTheOldestHadoopGivesTheSameRepetitionsAsTheEmbeddedRunner(@TempDir Path folder)
      throws Exception {
    Path scenario =
        Files.writeString(folder.resolve("small.csv"), "setting,value\nrequests,10\nschedulers,2");
    cluster.upload(scenario, "/small.csv");

    Command.launcher()
        .with(
            "grid", "compete", "--seeds", 2, "--scenario", scenario, "--out", folder.resolve("out"))
        .run()
        .assertSucceeded();
    Command.Result result =
        cluster
            .oldestHadoopJar()
            .with("grid", "compete", "--seeds", 2, "--scenario", "/small.csv", "--out", "/grid")
            .with(cluster.genericOptions())
            .run()
            .assertSucceeded();

    assertThat(result.err()).contains("submitted as application_");
    assertThat(cluster.download("/grid").resolve("repetitions.csv"))
        .hasSameTextualContentAs(folder.resolve("out/repetitions.csv"));
  }

  @Test
  void packGivesTheSamePlacementAsTheEmbeddedRunner(@TempDir Path folder) throws Exception {
    StringBuilder csv = new StringBuilder("series,time,cpu\n");
    Random random = new Random(1);
    IntStream.range(0, 600)
        .forEach(
            row ->
                csv.append("s%d,%d,%d\n".formatted(row / 10, row % 10 * 300, random.nextInt(30))));
    Path tables = folder.resolve("tables");
    Command.launcher()
        .with(
            "ingest",
            "--format",
            "series",
            "--input",
            Files.writeString(folder.resolve("log.csv"), csv),
            "--out",
            tables)
        .run()
        .assertSucceeded();
    cluster.upload(tables, "/to-pack");
    Object[] pack = {
      "pack", "--metrics=cpu", "--capacity=100", "--steps=100000", "--ants=2", "--rounds=1"
    };

    Command.launcher()
        .with(pack)
        .with("--input", tables, "--out", folder.resolve("out"))
        .run()
        .assertSucceeded();
    Command.Result result =
        cluster
            .hadoopJar()
            .with(pack)
            .with("--input", "/to-pack", "--out", "/packed")
            .with(cluster.genericOptions())
            .run()
            .assertSucceeded();

    assertThat(result.err()).contains("submitted as application_");
    assertThat(cluster.download("/packed").resolve("placement.csv"))
        .hasSameTextualContentAs(folder.resolve("out/placement.csv"));
  }

  private static Object[] thermal(String words, String root) {
    return Arrays.stream(("thermal " + words).split(" ", -1))
        .map(word -> word.replace("@", root))
        .toArray();
  }

  /** With no other zstd-jni in sight the cluster's classes stay first, so this tests relocation. */
  @Test
  void relocatedLibrariesWorkBehindTheClustersOwn(@TempDir Path folder) throws Exception {
    List<Path> classPath =
        Build.hadoopBehindOldLibraries().stream()
            .filter(jar -> !jar.endsWith("zstd-jni.jar"))
            .toList();
    Path out = folder.resolve("result");

    Command.hadoopJar(classPath)
        .with(Reference.RUN)
        .with("--input", reference.trace(), "--fleet", Reference.FLEET, "--out", out)
        .run()
        .assertSucceeded();

    reference.assertSameResult(out);
  }

  @Test
  void theOldestHadoopsEmbeddedRunnerGivesTheSameTraceAndResult(@TempDir Path folder)
      throws Exception {
    Command oldest = Command.hadoopJar(Build.oldestHadoop());
    Path trace = folder.resolve("trace");
    Path out = folder.resolve("result");

    oldest.with(Reference.GENERATE).with("--out", trace).run().assertSucceeded();
    oldest
        .with(Reference.RUN)
        .with("--input", trace, "--fleet", Reference.FLEET, "--out", out)
        .run()
        .assertSucceeded();

    reference.assertSameTrace(trace);
    reference.assertSameResult(out);
  }

  @Test
  void doctorFindsTheNestedLibrariesAndTheCluster() throws Exception {
    String report = doctor();

    assertThat(report)
        .containsPattern("Myrmex +" + Build.VERSION)
        .containsPattern("engine +yarn")
        .containsPattern("file system +hdfs://")
        .containsPattern("zstd +loaded")
        .contains(gpuLine(Command.launcher().with("doctor").run().assertSucceeded().out()));
  }

  @Test
  void cutOffGzipFoundInATaskIsBadInputAndIsNotRetried(@TempDir Path folder) throws Exception {
    String shard = "task_usage/part-00000-of-00001.csv.gz";
    byte[] whole = Files.readAllBytes(reference.trace().resolve(shard));
    // Far beyond the first lines, which the driver looks at.
    Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 100));
    cluster.upload(cut, "/cut/" + shard);

    Command.Result result =
        cluster
            .hadoopJar()
            .with("ingest", "--format", "google-2011", "--input", "/cut", "--out", "/cut-tables")
            .with(cluster.genericOptions())
            .with("-D", "mapreduce.map.maxattempts=1000")
            .run();

    result.assertFailed(2, "/cut/" + shard, "cut off");
    assertThat(result.err()).contains("submitted as application_");
    assertThat(cluster.exists("/cut-tables")).isFalse();
  }

  @Test
  void demandingAGpuWhereThereIsNoneFailsWithTheCause() throws Exception {
    String gpu = gpuLine(doctor());
    assumeFalse(gpu.startsWith("usable"), "this machine has a GPU");
    String cause = gpu.substring(0, gpu.indexOf(';'));
    cluster.upload(reference.result().resolve("ingest"), "/tables");

    cluster
        .hadoopJar()
        .with("schedule", "--tasks", "/tables", "--device", "gpu", "--islands", 1, "--ants-only")
        .with("--fleet", "/fleet.csv", "--out", "/on-gpu", "-D", "mapreduce.map.maxattempts=1")
        .with(cluster.genericOptions())
        .run()
        .assertFailed(1, "--device gpu cannot be had: " + cause, "yarn logs -applicationId");

    assertThat(cluster.exists("/on-gpu")).isFalse();
  }

  @Test
  void containerThatNoNodeCanHoldFailsWithYarnsReason() throws Exception {
    cluster
        .hadoopJar()
        .with(Reference.GENERATE)
        .with("--out", "/too-large", "-D", "mapreduce.map.memory.mb=1000000")
        .with(cluster.genericOptions())
        .with(NO_APPLICATION_MASTER)
        .run()
        .assertFailed(1, "more than the supported max container capability");

    assertThat(cluster.exists("/too-large")).isFalse();
  }

  @Test
  void askingYarnForAGpuThatItDoesNotManageIsRefused() throws Exception {
    int before = cluster.applications();
    cluster
        .hadoopJar()
        .with(Reference.GENERATE)
        .with("--out", "/no-gpu", "-D", "mapreduce.map.resource.yarn.io/gpu=1")
        .with(cluster.genericOptions())
        .run()
        .assertFailed(2, "yarn.resource-types", "DominantResourceCalculator");

    assertThat(cluster.applications()).isEqualTo(before);
  }

  private static String doctor() throws IOException, InterruptedException {
    return cluster
        .hadoopJar()
        .with("doctor")
        .with(cluster.genericOptions())
        .run()
        .assertSucceeded()
        .out();
  }

  private static String gpuLine(String report) {
    String line = report.lines().filter(row -> row.startsWith("GPU ")).findFirst().orElseThrow();
    return line.substring("GPU ".length()).strip();
  }
}
