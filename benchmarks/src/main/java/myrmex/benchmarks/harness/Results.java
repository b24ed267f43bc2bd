package myrmex.benchmarks.harness;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/** The results file, with a line of JSON for each finished run. The latest line of a run counts. */
public final class Results {
  /** Makes a run that is not known yet. */
  @FunctionalInterface
  public interface Measurement {
    Trial take() throws IOException, InterruptedException;
  }

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final Map<Trial.Key, Trial> known = new HashMap<>();

  /** Runs already in the file stay there, but are reused only with {@code resume}. */
  public Results(Path file, boolean resume) throws IOException {
    this.file = file;
    Files.createDirectories(file.toAbsolutePath().getParent());
    if (!Files.exists(file)) {
      return;
    }
    String text = Files.readString(file);
    String whole = text.substring(0, text.lastIndexOf('\n') + 1);
    if (whole.length() < text.length()) {
      // The benchmark was killed in the middle of a line.
      Files.writeString(file, whole);
    }
    if (resume) {
      for (String line : whole.lines().toList()) {
        Trial trial = JSON.readValue(line, Trial.class);
        known.put(trial.key(), trial);
      }
    }
  }

  /** The run with this key, which is measured and stored unless it is known. */
  public Trial get(Trial.Key key, Measurement measurement)
      throws IOException, InterruptedException {
    Trial trial = known.get(key);
    if (trial == null) {
      trial = measurement.take();
      Files.writeString(
          file,
          JSON.writeValueAsString(trial) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      known.put(key, trial);
    }
    return trial;
  }
}
