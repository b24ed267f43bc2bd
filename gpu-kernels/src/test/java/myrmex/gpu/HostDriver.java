package myrmex.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Builds {@code host_driver.cpp} with g++, and loads it where JCuda expects NVIDIA's driver. */
final class HostDriver {
  private static final Path FOLDER = Path.of("target", "host-build").toAbsolutePath();

  private HostDriver() {}

  /**
   * Skips the test where the build cannot be made, unless {@code myrmex.require.host-build} is set.
   */
  static void load() throws IOException, InterruptedException {
    if (!Boolean.getBoolean("myrmex.require.host-build")) {
      assumeTrue(
          System.getProperty("os.name").equals("Linux")
              && System.getProperty("os.arch").equals("amd64"),
          "the host build needs Linux on x86-64");
      assumeTrue(
          Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, "g++"))),
          "the host build needs g++");
    }
    Path library = Files.createDirectories(FOLDER).resolve("libcuda.so.1");
    Process compiler =
        new ProcessBuilder(
                "g++",
                "-std=c++20",
                "-O1",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-shared",
                "-fPIC",
                "-fsanitize=signed-integer-overflow,shift",
                "-fsanitize-undefined-trap-on-error",
                "-Wl,-soname,libcuda.so.1",
                "-Isrc/main/cuda",
                "src/test/cuda/host_driver.cpp",
                "-o",
                library.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(compiler.waitFor()).as(output).isZero();
    pretend(12_040, 1, 9, 1L << 30);
    System.load(library.toString());
  }

  /** The machine that the driver reports from now on. */
  static void pretend(int driverVersion, int devices, int computeMajor, long freeBytes)
      throws IOException {
    Files.writeString(
        FOLDER.resolve("state"),
        driverVersion + " " + devices + " " + computeMajor + " " + freeBytes);
  }
}
