package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jcuda.driver.JCudaDriver;

/**
 * Builds the stand-in driver, and loads it where JCuda expects NVIDIA's driver. A JVM has only one
 * driver, so with {@code -Dmyrmex.require.gpu=true} it is never loaded, and tests use a real GPU.
 */
public final class StandIn {
  private static final Path FOLDER = Path.of("target", "stand-in").toAbsolutePath();

  private static final boolean REAL_GPU = Boolean.getBoolean("myrmex.require.gpu");

  private StandIn() {}

  /** For a test that passes on a real GPU too. */
  public static void loadUnlessGpuIsRequired() throws IOException, InterruptedException {
    if (!REAL_GPU) {
      load();
    }
  }

  /**
   * Skips the test where the build cannot be made, unless {@code myrmex.require.stand-in} is set.
   */
  public static void load() throws IOException, InterruptedException {
    assumeTrue(!REAL_GPU, "the real driver is in use");
    if (!Boolean.getBoolean("myrmex.require.stand-in")) {
      assumeTrue(
          System.getProperty("os.name").equals("Linux")
              && System.getProperty("os.arch").equals("amd64"),
          "the stand-in needs Linux on x86-64");
      assumeTrue(
          Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, "g++"))),
          "the stand-in needs g++");
    }
    Process compiler =
        new ProcessBuilder("./build-stand-in", FOLDER.toString()).redirectErrorStream(true).start();
    String output = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(compiler.waitFor()).as(output).isZero();
    pretend(12_040, 1, 9, 1L << 30);
    System.load(FOLDER.resolve("libcuda.so.1").toString());
  }

  /** Why the driver last refused a call of this thread. */
  static String lastFault() {
    String[] text = new String[1];
    JCudaDriver.cuGetErrorString(0, text);
    return text[0];
  }

  /** The machine that the driver reports from now on. */
  public static void pretend(int driverVersion, int devices, int computeMajor, long freeBytes)
      throws IOException {
    Files.writeString(
        FOLDER.resolve("state"),
        driverVersion + " " + devices + " " + computeMajor + " " + freeBytes);
  }
}
