package myrmex.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.jobs.curves.SyntheticCurves;
import myrmex.jobs.output.DyingFileSystem;
import myrmex.jobs.stage.Terminal;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Stops commands in the middle of their work: one by killing its process, and the others by failing
 * their disk.
 */
class ResumeTest {
  @TempDir private Path folder;

  private List<String> run(String out, String... more) {
    List<String> args =
        new ArrayList<>(
            List.of(
                "run",
                "--format",
                "google-2011",
                "--exclusive",
                "--steps",
                "200",
                "--rounds",
                "4",
                "--skip",
                "forecast"));
    for (String option : List.of("input", "fleet")) {
      args.addAll(List.of("--" + option, folder.resolve(option).toString()));
    }
    args.addAll(List.of("--out", folder.resolve(out).toString()));
    args.addAll(List.of(more));
    return args;
  }

  @Test
  void aFinishedResultIsNotPassedOffAsThatOfAnInputFolderWhichHasChanged() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.writeString(logs.resolve("a.csv"), "series,time,x\na,0,1\n");
    Path tables = logs.resolve("tables");
    Function<String, Outcome> ingest =
        mode ->
            Outcome.myrmex("ingest", "--format", "series", "--input", logs, "--out", tables, mode);
    Supplier<Outcome> pack =
        () ->
            Outcome.myrmex(
                "pack",
                "--hindsight",
                "--input",
                tables,
                "--metrics",
                "x",
                "--capacity",
                5,
                "--algorithm",
                "greedy",
                "--out",
                folder.resolve("plan"),
                "--resume");
    ingest.apply("--resume").assertSucceeded();
    pack.get().assertSucceeded();
    Files.writeString(tables.resolve("notes.txt"), "mine");
    assertThat(ingest.apply("--resume").err()).contains("already complete");
    assertThat(pack.get().err()).contains("already complete");

    Files.writeString(logs.resolve("b.csv"), "series,time,x\nb,0,5\n");
    ingest.apply("--resume").assertRefused("its input has changed");
    ingest.apply("--append").assertSucceeded();
    pack.get().assertRefused("its input has changed");
  }

  @Test
  void aKilledRunGoesOnFromItsLastRoundToTheSameSchedule() throws Exception {
    Files.writeString(
        folder.resolve("fleet"), "count,speed,cpu,memory,price\n3,1,1,1,1\n4,1.7,1,1,2\n");
    Outcome.myrmex(
            "generate", "--format", "google-2011", "--rows", 500, "--out", folder.resolve("input"))
        .assertSucceeded();
    Outcome.myrmex(run("unbroken").toArray()).assertSucceeded();

    killAfter("round 2 of 4", run("killed"));
    assertThat(folder.resolve("killed/_SUCCESS")).doesNotExist();
    Outcome.myrmex(run("killed").toArray()).assertRefused("an unfinished run", "--resume");
    Outcome.myrmex(run("killed", "--resume", "--seed", "5").toArray())
        .assertRefused("--seed was not given");

    Outcome resumed = Outcome.myrmex(run("killed", "--resume", "--seed", "1").toArray());
    resumed.assertSucceeded();
    assertThat(resumed.err())
        .contains("resuming after round")
        .doesNotContain("ingest:", "round 1 of", "first schedule");
    assertThat(folder.resolve("killed/schedule/assignment.csv"))
        .hasSameBinaryContentAs(folder.resolve("unbroken/schedule/assignment.csv"));
    assertThat(Outcome.summary(folder.resolve("killed")).at("/stages/ingest"))
        .isEqualTo(Outcome.summary(folder.resolve("unbroken")).at("/stages/ingest"));
    for (String part : List.of("", "schedule")) {
      assertThat(folder.resolve("killed").resolve(part).toFile().list())
          .containsExactlyInAnyOrder(folder.resolve("unbroken").resolve(part).toFile().list());
    }
  }

  @Test
  void aKilledForecastKeepsItsSharedNetworkAndEndsWithTheSameModel() throws Exception {
    Path tables = new SyntheticCurves().threeKinds(2, 30, 0.2).ingest(folder.resolve("tables"));
    Function<String, List<String>> forecast =
        out ->
            List.of(
                "forecast",
                "--input",
                tables.toString(),
                "--epochs=1",
                "--k=2",
                "--resume",
                "--out",
                folder.resolve(out).toString());
    Outcome.myrmex(forecast.apply("unbroken").toArray()).assertSucceeded();

    dieAtCheckpoint(2, forecast.apply("killed"));
    Outcome resumed = Outcome.myrmex(forecast.apply("killed").toArray());

    resumed.assertSucceeded();
    assertThat(resumed.err())
        .contains("resuming with the finished network shared")
        .doesNotContain("cluster: round");
    for (String file : List.of("models/forecaster.json", "errors.csv")) {
      assertThat(folder.resolve("killed").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("unbroken").resolve(file));
    }
  }

  @Test
  void aKilledPackingEndsWithTheSamePlacement() throws Exception {
    Path tables = ingestNoise(1, 0, "--overwrite");
    Function<String, List<String>> pack =
        out ->
            List.of(
                "pack",
                "--hindsight",
                "--input",
                tables.toString(),
                "--metrics=cpu_pct",
                "--capacity=110",
                "--steps=2000",
                "--ants=1",
                "--rounds=4",
                "--resume",
                "--out",
                folder.resolve(out).toString());
    Outcome.myrmex(pack.apply("unbroken").toArray()).assertSucceeded();

    dieAtCheckpoint(3, pack.apply("killed"));
    Outcome resumed = Outcome.myrmex(pack.apply("killed").toArray());

    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("resuming after round").doesNotContain("after round 1");
    assertThat(folder.resolve("killed/placement.csv"))
        .hasSameBinaryContentAs(folder.resolve("unbroken/placement.csv"));
  }

  @Test
  void aKilledClusteringGoesOnFromItsCentroids() throws Exception {
    Path tables = new SyntheticCurves().threeKinds(10, 24, 1.5).ingest(folder.resolve("tables"));
    Function<String, List<String>> cluster =
        out ->
            List.of(
                "cluster",
                "--input",
                tables.toString(),
                "--sample=6",
                "--resume",
                "--out",
                folder.resolve(out).toString());
    Outcome.myrmex(cluster.apply("unbroken").toArray()).assertSucceeded();

    dieAtCheckpoint(2, cluster.apply("killed"));
    Outcome resumed = Outcome.myrmex(cluster.apply("killed").toArray());

    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("round 2").doesNotContain("round 1:");
    for (String file : List.of("clusters.json", "summary.json")) {
      assertThat(folder.resolve("killed").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("unbroken").resolve(file));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cluster --sample=6, clusters.json",
    "forecast --epochs=1 --k=2, models/forecaster.json",
    "pack --hindsight --metrics=cpu_pct --capacity=110 --steps=2000 --ants=1 --rounds=4, placement.csv"
  })
  void aKilledCommandStartsAgainIfItsTablesHaveGrown(String command, String file) throws Exception {
    Path tables = ingestNoise(1, 0, "--overwrite");
    dieAtCheckpoint(2, resuming(command, tables, "killed"));
    ingestNoise(1, 20, "--append");

    Outcome resumed = Outcome.myrmex(resuming(command, tables, "killed").toArray());

    resumed.assertSucceeded();
    assertThat(resumed.err()).contains("it starts again").doesNotContain("resuming");
    Outcome.myrmex(resuming(command, tables, "fresh").toArray()).assertSucceeded();
    assertThat(folder.resolve("killed").resolve(file))
        .hasSameBinaryContentAs(folder.resolve("fresh").resolve(file));
  }

  @Test
  void tablesWithOtherValuesAndTheSameSummaryAreAChangedInput() throws Exception {
    Path tables = ingestNoise(1, 0, "--overwrite");
    Object[] cluster = resuming("cluster --k=1", tables, "clusters").toArray();
    Outcome.myrmex(cluster).assertSucceeded();
    Object summary = Outcome.summary(tables);

    ingestNoise(2, 0, "--overwrite");

    assertThat((Object) Outcome.summary(tables)).isEqualTo(summary);
    Outcome.myrmex(cluster).assertRefused("its input has changed");
  }

  @Test
  void tablesWhoseAppendWasKilledInItsMoveAreRefusedUntilItRunsAgain() throws Exception {
    Path tables = ingestNoise(1, 0, "--overwrite");
    List<String> append = ingestOfNoise(1, 20, "--append");
    dieAt(".*/tables/series(/.*)?", append);
    Object[] cluster = resuming("cluster --k=1", tables, "clusters").toArray();

    Outcome.myrmex(cluster).assertRefused("update was interrupted", "run it again");

    Outcome.myrmex(append.toArray()).assertSucceeded();
    Outcome.myrmex(cluster).assertSucceeded();
    assertThat(Outcome.text(tables, "/tables/series")).isEqualTo("2400");
  }

  private List<String> resuming(String command, Path tables, String out) {
    List<String> args = new ArrayList<>(List.of(command.split(" ", -1)));
    args.addAll(
        List.of("--input", tables.toString(), "--resume", "--out", folder.resolve(out).toString()));
    return args;
  }

  private Path ingestNoise(long seed, int firstStep, String mode) throws IOException {
    Outcome.myrmex(ingestOfNoise(seed, firstStep, mode).toArray()).assertSucceeded();
    return folder.resolve("tables");
  }

  /** Writes 20 steps of 60 series, and gives the command that reads them. */
  private List<String> ingestOfNoise(long seed, int firstStep, String mode) throws IOException {
    Random random = new Random(seed + firstStep);
    String noise =
        IntStream.range(0, 1200)
            .mapToObj(
                row ->
                    "s%d,%d,%d\n"
                        .formatted(row / 20, (firstStep + row % 20) * 300, random.nextInt(60)))
            .collect(Collectors.joining("", "series,time,cpu_pct\n", ""));
    Path log = Files.writeString(folder.resolve(firstStep + ".csv"), noise);
    return List.of(
        "ingest", "--format=series", "--input=" + log, "--out=" + folder.resolve("tables"), mode);
  }

  /**
   * Nothing reaches the disk from that checkpoint on. Those of a forecast's own clusters do not
   * count.
   */
  private void dieAtCheckpoint(int number, List<String> args) {
    dieAt(".*(?<!/clusters)/_checkpoints/" + number, args);
  }

  private void dieAt(String path, List<String> args) {
    File marker = folder.resolve("dead").toFile();
    List<String> all = new ArrayList<>(args);
    all.addAll(DyingFileSystem.optionsToDieAt(path, marker));
    assertThat(Outcome.myrmex(all.toArray()).exitCode()).isEqualTo(Terminal.FAILED);
    assertThat(marker).exists();
  }

  private void killAfter(String progress, List<String> args)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                PausingMyrmex.class.getName(),
                progress));
    command.addAll(args);
    Process process = new ProcessBuilder(command).start();
    try (BufferedReader err = process.errorReader()) {
      assertThat(err.lines().anyMatch(line -> line.contains(progress))).isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** Waits to be killed once it has printed its first argument, so that it cannot finish first. */
  static final class PausingMyrmex {
    private PausingMyrmex() {}

    public static void main(String[] args) {
      PrintWriter err =
          new PrintWriter(System.err, true, UTF_8) {
            @Override
            public void println(String line) {
              super.println(line);
              while (line.contains(args[0])) {
                LockSupport.park();
              }
            }
          };
      Myrmex.execute(
          new Terminal(err, err), new Configuration(), Arrays.copyOfRange(args, 1, args.length));
    }
  }
}
