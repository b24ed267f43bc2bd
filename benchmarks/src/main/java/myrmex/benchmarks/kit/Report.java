package myrmex.benchmarks.kit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import myrmex.benchmarks.harness.Processor;

/** The kit's Markdown file. Each section is written, and printed, as soon as it is known. */
final class Report {
  static final String FILE = "gpu-kit.md";

  private static final Pattern NVIDIA =
      Pattern.compile("(?i)(?!.*stand-in).*\\b(NVIDIA|Tesla|Quadro|GeForce|TITAN|GRID)\\b.*");

  private final Path file;

  /** Replaces an earlier report in this folder. */
  Report(Path folder) throws IOException {
    this.file = Files.createDirectories(folder).resolve(FILE);
    Files.writeString(file, "");
    write(
        """
        # Myrmex's GPU kernels beside the cores

        Gaps are to the LP bound on the instances of Braun et al. and Nesmachnow, and to the search's own bound on the batch from
        Google's `clusterdata-2011-2` (CC BY 4.0). The records are by Gogos et al. 2016.
        """);
  }

  /** Under every table stands its hardware, so that no table is copied without it. */
  void section(String title, String markdown, String device) throws IOException {
    write("\n## %s\n\n%s\n%s\n".formatted(title, markdown, hardware(device)));
  }

  private static String hardware(String device) throws IOException {
    String line =
        "On `%s` and %s, with Java %d."
            .formatted(device, Processor.describe(), Runtime.version().feature());
    return NVIDIA.matcher(device).matches()
        ? line
        : line + " **These are no GPU figures:** the device is a stand-in, not an NVIDIA GPU.";
  }

  void failure(String cause) throws IOException {
    write("\n## Failed\n\n" + cause + "\n");
  }

  private void write(String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.APPEND);
    System.out.print(text);
  }
}
