package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.UserFile;
import myrmex.learning.sleep.Assumptions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a room whose servers sleep. */
final class SleepOptions {
  @Option(
      names = "--sleep",
      description =
          "Servers can sleep, the cooling's supply temperature is a control, and jobs come in the log's own order.")
  private boolean sleep;

  @Option(
      names = "--assumptions",
      paramLabel = "FILE",
      description =
          "What sleep and cooling cost, and their limits. Default: those of conf/sleep.csv.")
  private @Nullable Path assumptions;

  /** Null for a room that is always on. */
  @Nullable Assumptions read(Configuration conf) throws IOException {
    requireSleepIf(assumptions != null, "--assumptions");
    return sleep ? read(assumptions, conf) : null;
  }

  static Assumptions read(@Nullable Path file, Configuration conf) throws IOException {
    return UserFile.readOrUsual(file, "sleep.csv", "--assumptions", conf, Assumptions::read);
  }

  void requireSleepIf(boolean given, String option) {
    if (given && !sleep) {
      throw new BadInputException(option + " is for a room that sleeps; add --sleep.");
    }
  }

  List<Path> inputs() {
    return assumptions == null ? List.of() : List.of(assumptions);
  }
}
