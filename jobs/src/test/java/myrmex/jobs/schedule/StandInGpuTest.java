package myrmex.jobs.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import myrmex.jobs.Myrmex;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches through the shipped PTX, in a process whose driver is the kernels' stand-in. */
class StandInGpuTest {
  private static final Path KERNELS = Path.of("../gpu-kernels").toAbsolutePath();
  private static final Path STAND_IN = KERNELS.resolve("target/stand-in");

  /** Machines, as the stand-in's {@code driver.cpp} reads them. */
  private static final String SOUND = "12040 1 9 1000000000";

  private static final String BREAKS_AFTER_FIVE_LAUNCHES = SOUND + " 5";
  private static final String WIDE_AND_BROKEN = SOUND + " 0 132";

  private static final String STEPS = "--steps 3000 --ants 2 --rounds 2 --ants-only --resume";

  /** The stand-in would lose the trial. */
  private static final String PREFER_GPU = "-Dmyrmex.prefer.gpu=true";

  @TempDir Path folder;

  @BeforeAll
  static void buildStandIn() throws InterruptedException {
    Outcome built;
    try {
      built = run(new ProcessBuilder(KERNELS + "/build-stand-in", STAND_IN.toString()));
    } catch (IOException e) {
      built = new Outcome(1, "", e.toString());
    }
    assumeTrue(Boolean.getBoolean("myrmex.require.stand-in") || built.exitCode() == 0, built.err());
    assertThat(built.exitCode()).as(built.err()).isZero();
  }

  @BeforeEach
  void writeTimes() throws IOException {
    Matrices.write(folder.resolve("times"));
  }

  private static Outcome run(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), "", printed);
  }

  private List<String> schedule(String budget, String device, String out) {
    List<String> words = new ArrayList<>(List.of("schedule", "--device", device));
    words.addAll(List.of(budget.split(" ")));
    words.addAll(List.of("--etc", folder.resolve("times").toString()));
    words.addAll(List.of("--out", folder.resolve(out).toString()));
    return words;
  }

  private Outcome on(String machine, List<String> args, String... properties)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    words.addAll(List.of(properties));
    words.add("-Djava.io.tmpdir=" + folder);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Myrmex.class.getName()));
    words.addAll(args);
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("LD_LIBRARY_PATH", STAND_IN.toString());
    Path state = Files.writeString(folder.resolve("state"), machine);
    builder.environment().put("STAND_IN_STATE", state.toString());
    return run(builder);
  }

  private String summary(String out, String pointer) throws IOException {
    return Outcome.text(folder.resolve(out), pointer);
  }

  private void assertSameScheduleAsTheTwin(String... outs) throws IOException {
    myrmex(schedule(STEPS, "cpu", "twin").toArray()).assertSucceeded();
    for (String out : outs) {
      assertThat(folder.resolve(out + "/assignment.csv"))
          .hasSameBinaryContentAs(folder.resolve("twin/assignment.csv"));
    }
  }

  @Test
  void theShippedPtxFindsTheTwinsSchedule() throws Exception {
    on(SOUND, schedule(STEPS, "gpu", "ptx")).assertSucceeded();

    assertThat(summary("ptx", "/device")).isEqualTo("gpu (stand-in 0)");
    assertThat(summary("ptx", "/search_steps")).isEqualTo("24000");
    assertSameScheduleAsTheTwin("ptx");
  }

  @Test
  void afterAFailureTheTwinOrAResumedRunFindsTheSameSchedule() throws Exception {
    on(BREAKS_AFTER_FIVE_LAUNCHES, schedule(STEPS, "auto", "handed-over"), PREFER_GPU)
        .assertSucceeded();
    assertThat(summary("handed-over", "/device")).startsWith("cpu").contains("LAUNCH_FAILED");

    Outcome demanded = on(BREAKS_AFTER_FIVE_LAUNCHES, schedule(STEPS, "gpu", "resumed"));
    assertThat(demanded.exitCode()).isEqualTo(1);
    assertThat(demanded.err()).contains("LAUNCH_FAILED");
    assertThat(folder.resolve("resumed/assignment.csv")).doesNotExist();
    myrmex(schedule(STEPS, "cpu", "resumed").toArray()).assertSucceeded();

    assertSameScheduleAsTheTwin("handed-over", "resumed");
  }

  /** So short a time allows only the first generation, which always runs. */
  @Test
  void theTwinDoesNotRunTheThousandsOfAntsOfAGpuThatFailed() throws Exception {
    String instant = "--time 1ms --islands 1 --ants-only";
    on(WIDE_AND_BROKEN, schedule(instant, "auto", "handed-over"), PREFER_GPU).assertSucceeded();
    myrmex(schedule(instant, "cpu", "twin").toArray()).assertSucceeded();

    assertThat(summary("handed-over", "/device")).contains("LAUNCH_FAILED");
    assertThat(Long.parseLong(summary("handed-over", "/search_steps")))
        .isBetween(1L, 2 * Long.parseLong(summary("twin", "/search_steps")));
  }

  @Test
  void whereTheCpuWinsTheTrialItGetsItsOwnIslands() throws Exception {
    on(SOUND, schedule("--time 1ms --ants-only", "auto", "auto")).assertSucceeded();
    on(SOUND, schedule("--time 1ms --ants-only", "cpu", "cpu")).assertSucceeded();

    assertThat(summary("auto", "/device")).startsWith("cpu (slower GPU: in a trial, stand-in 0");
    assertThat(summary("auto", "/settings/islands"))
        .isNotEmpty()
        .isEqualTo(summary("cpu", "/settings/islands"));
  }
}
