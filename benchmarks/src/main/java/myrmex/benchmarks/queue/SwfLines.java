package myrmex.benchmarks.queue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Reads the job lines of a gzipped SWF log. */
final class SwfLines {
  static final int NUMBER = 0;
  static final int SUBMIT = 1;
  static final int RUN = 3;
  static final int CORES = 4;
  static final int REQUEST = 8;

  private SwfLines() {}

  static void scan(Path log, Consumer<String[]> sink) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(log)), StandardCharsets.UTF_8))) {
      lines
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith(";"))
          .forEach(line -> sink.accept(line.strip().split(" +")));
    }
  }
}
