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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A search whose GPU breaks in its first round. The driver is the stand-in that the kernels' tests
 * build.
 */
class BrokenGpuTest {
  private static final Path HOST_BUILD =
      Path.of("../gpu-kernels/target/host-build").toAbsolutePath();

  @TempDir Path folder;

  private List<String> schedule(String device, String out) {
    return List.of(
        "schedule",
        "--etc",
        folder.resolve("times").toString(),
        "--steps",
        "3000",
        "--ants",
        "2",
        "--rounds",
        "2",
        "--resume",
        "--device",
        device,
        "--out",
        folder.resolve(out).toString());
  }

  private Outcome withGpu(List<String> args) throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Djava.io.tmpdir=" + folder,
                "-Dmyrmex.prefer.gpu=true",
                "-cp",
                System.getProperty("java.class.path"),
                Myrmex.class.getName()));
    words.addAll(args);
    ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("LD_LIBRARY_PATH", HOST_BUILD.toString());
    builder
        .environment()
        .put(
            "HOST_DRIVER_STATE",
            Files.writeString(folder.resolve("state"), "12040 1 9 1000000000 1").toString());
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), "", printed);
  }

  @Test
  void theTwinOrAResumedRunFindsTheSameSchedule() throws Exception {
    assumeTrue(
        Boolean.getBoolean("myrmex.require.host-build")
            || Files.exists(HOST_BUILD.resolve("libcuda.so.1")),
        "there is no host build");
    Matrices.write(folder.resolve("times"));
    myrmex(schedule("cpu", "undisturbed").toArray()).assertSucceeded();

    withGpu(schedule("auto", "handed-over")).assertSucceeded();
    assertThat(Outcome.text(folder.resolve("handed-over"), "/device"))
        .startsWith("cpu")
        .contains("LAUNCH_FAILED");

    Outcome demanded = withGpu(schedule("gpu", "resumed"));
    assertThat(demanded.exitCode()).isEqualTo(1);
    assertThat(demanded.err()).contains("LAUNCH_FAILED");
    assertThat(folder.resolve("resumed/assignment.csv")).doesNotExist();
    myrmex(schedule("cpu", "resumed").toArray()).assertSucceeded();

    for (String out : List.of("handed-over", "resumed")) {
      assertThat(folder.resolve(out + "/assignment.csv"))
          .hasSameBinaryContentAs(folder.resolve("undisturbed/assignment.csv"));
    }
  }
}
