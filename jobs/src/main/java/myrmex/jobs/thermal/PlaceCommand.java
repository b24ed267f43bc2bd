package myrmex.jobs.thermal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.Terminal;
import myrmex.jobs.stage.TimeConverter;
import myrmex.jobs.stage.UserFile;
import myrmex.learning.advice.HostChoice;
import myrmex.learning.advice.ServerStates;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.ServerNow;
import myrmex.learning.thermal.ThermalModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The {@code thermal place} command. It reads local files without Hadoop, which is slow to start.
 */
@Command(
    name = "place",
    description =
        "Prints the hosts that a trained policy chooses for one job, for a scheduler's hook.",
    footer = {
      "%nExample:",
      "  myrmex thermal place --model room --policy policy --servers now.csv --cores 48 --time 6h"
    })
public final class PlaceCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The output of thermal fit.")
  private Path model;

  @Option(
      names = "--policy",
      required = true,
      paramLabel = "DIR",
      description = "The output of thermal train.")
  private Path policy;

  @Option(
      names = "--servers",
      required = true,
      paramLabel = "FILE",
      description =
          "CSV with server and free_cores, and optionally cpu_pct, state and hours_left. - is standard input.")
  private Path servers;

  @Option(names = "--cores", required = true, paramLabel = "N", description = "Those of the job.")
  private int cores;

  @Option(
      names = "--cpu-pct",
      paramLabel = "PERCENT",
      description = "The job's expected utilisation. Default: ${DEFAULT-VALUE}.")
  private double cpuPct = 85;

  @Option(
      names = "--time",
      converter = TimeConverter.class,
      paramLabel = "TIME",
      description = "How long the job is expected to run. Default: 4h.")
  private Duration time = Duration.ofHours(4);

  @Option(
      names = "--cores-per-server",
      paramLabel = "N",
      description = "Default: as in training with --sleep; else the telemetry's, or 24.")
  private @Nullable Integer coresPerServer;

  @Option(
      names = "--supply-offset",
      paramLabel = "DEGREES",
      description = "How far the supply temperature is above that of the telemetry. Default: 0.")
  private double offsetC;

  @Option(
      names = "--jobs-per-hour",
      paramLabel = "N",
      description = "How many were submitted lately. Default: as many as in training.")
  private @Nullable Double jobsPerHour;

  /** Where {@code bin/myrmex} enters, with this command's own options. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    CommandSpec command =
        CommandSpec.forAnnotatedObject(new PlaceCommand())
            .name("myrmex thermal place")
            .mixinStandardHelpOptions(true);
    command.usageMessage().sortOptions(false).sortSynopsis(false).width(100);
    System.exit(Terminal.standard().executeAlone(command, args));
  }

  @Override
  public Integer call() throws IOException {
    BadInputException.requireWithin("--cores", cores, 1, Integer.MAX_VALUE);
    requireWithin("--cpu-pct", cpuPct, 0, 100);
    requireWithin("--supply-offset", offsetC, -20, 20);
    requireWithin("--jobs-per-hour", jobsPerHour == null ? 0 : jobsPerHour, 0, 10_000_000);
    BadInputException.requireWithin("--time, in days,", time.toDays(), 0, 366);
    ThermalModel learned =
        read(
            model.resolve("model.json"),
            "--model needs the output of thermal fit",
            ThermalModel.FILE::read);
    TrainedPolicy trained =
        read(
            policy.resolve("policy.json"),
            "--policy needs the output of thermal train",
            SleepAllocator.FILE::read);
    if (!trained.belongsTo(learned)) {
      throw StoredPolicy.mismatch(policy.toString(), model.toString());
    }
    int usual =
        trained instanceof SleepAllocator sleeping
            ? sleeping.coresPerServer()
            : RoomSize.coresOf(learned);
    int each = new RoomSize(1, 1, coresPerServer == null ? usual : coresPerServer).coresPerServer();
    Map<String, ServerNow> states =
        servers.toString().equals("-")
            ? ServerStates.read(System.in, "the standard input", each)
            : read(
                servers, "--servers needs a file", (in, name) -> ServerStates.read(in, name, each));
    HostChoice.Request job =
        new HostChoice.Request(
            cores,
            cpuPct / 100,
            (int) time.toSeconds(),
            offsetC,
            jobsPerHour,
            Instant.now().getEpochSecond());
    HostChoice choice = new HostChoice(learned, trained, states, each);
    List<String> unknown = choice.unknown();
    if (!unknown.isEmpty()) {
      spec.commandLine()
          .getErr()
          .printf(
              "thermal place: passing over %,d of the servers, such as %s, which the model lacks%n",
              unknown.size(), BadInputException.quote(unknown.get(0)));
    }
    choice
        .hosts(job)
        .forEach((host, taken) -> spec.commandLine().getOut().println(host + " " + taken));
    return 0;
  }

  private static void requireWithin(String option, double value, int least, int most) {
    if (!(value >= least && value <= most)) {
      throw new BadInputException(
          "%s is %s; it must be from %d to %,d.".formatted(option, value, least, most));
    }
  }

  private static <T> T read(Path file, String hint, UserFile.Parser<T> parser) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new BadInputException("cannot read %s. %s, on this machine.".formatted(file, hint));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parser.parse(in, file.toString());
    }
  }
}
