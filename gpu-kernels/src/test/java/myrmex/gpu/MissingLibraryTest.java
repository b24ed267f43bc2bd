package myrmex.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Pairs;
import myrmex.gpu.makespan.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The causes of a fallback that arise while JCuda loads, each in a JVM of its own. */
class MissingLibraryTest {
  /** Opens a kernel twice, since a class that failed to load reports less the second time. */
  static final class Probe {
    private Probe() {}

    public static void main(String[] args) {
      Pairs pairs = new Scenario(2, 2, 2, 9).pairs;
      AntKernel.open(Device.AUTO, pairs, 1, 0, 0).close();
      try (AntKernel kernel = AntKernel.open(Device.AUTO, pairs, 1, 0, 0)) {
        System.out.print(kernel.device());
      }
    }
  }

  private static String deviceOn(String architecture) throws IOException {
    Process probe =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dos.arch=" + architecture,
                "-cp",
                System.getProperty("java.class.path"),
                Probe.class.getName())
            .start();
    return new String(probe.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void aPlatformWithoutJcudaIsNamed() throws IOException {
    assertThat(deviceOn("aarch64")).startsWith("cpu (no native library: ").endsWith(" on aarch64)");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void aMissingDriverIsNamed() throws IOException {
    Process linker = new ProcessBuilder("/sbin/ldconfig", "-p").start();
    String known = new String(linker.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assumeFalse(known.contains("libcuda.so.1"), "a driver is installed");
    assertThat(deviceOn("amd64"))
        .isEqualTo("cpu (no driver: NVIDIA's CUDA driver library is not installed)");
  }
}
