package myrmex.benchmarks.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  @ParameterizedTest
  @CsvSource({
    "gpu (NVIDIA H100 80GB HBM3), false",
    "gpu (Tesla T4), false",
    "gpu (stand-in for NVIDIA's driver), true",
    "gpu (emulator 0), true"
  })
  void onlyAnNvidiaGpuGivesGpuFigures(String device, boolean disclaimed, @TempDir Path folder)
      throws IOException {
    new Report(folder).section("Speed", "a table\n", device);

    String text = Files.readString(folder.resolve(Report.FILE));
    assertThat(text).contains("## Speed\n\na table\n", device);
    assertThat(text.contains("These are no GPU figures")).isEqualTo(disclaimed);
  }
}
