package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"annealing", "auction", "centroids", "gather", "packing", "sharing"})
class ShippedPtxTest {
  private static final Path SOURCES = Path.of("src/main/cuda");

  private final Path source;
  private final String[] parts;

  ShippedPtxTest(String kernel) {
    source = SOURCES.resolve(kernel + ".cu");
    parts = GpuContext.shippedPtx(kernel).split("\n", 3);
  }

  @Test
  void wasCompiledFromTheSourceAsItStands() throws Exception {
    assertThat(parts[0])
        .as("%s or a header has changed: run gpu-kernels/build-ptx", source)
        .isEqualTo("// source-sha256 " + sha256(headers() + Files.readString(source)));
  }

  @Test
  void isWhatTheCompilerWrote() throws Exception {
    assertThat(parts[1]).isEqualTo("// body-sha256 " + sha256(parts[2]));
  }

  @Test
  void loadsOnTheOldestSupportedDriverAndGpu() {
    assertThat(parts[2]).contains("\n.version 8.4\n", "\n.target sm_70\n");
  }

  private static String headers() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(SOURCES)) {
      for (Path header : files.filter(file -> file.toString().endsWith(".cuh")).sorted().toList()) {
        text.append(Files.readString(header));
      }
    }
    return text.toString();
  }

  private static String sha256(String text) throws NoSuchAlgorithmException {
    byte[] digest =
        MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().formatHex(digest);
  }
}
