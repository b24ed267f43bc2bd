package myrmex.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import myrmex.jobs.cluster.ClusterTool;
import myrmex.jobs.forecast.ForecastTool;
import myrmex.jobs.forecast.PredictTool;
import myrmex.jobs.generate.GenerateTool;
import myrmex.jobs.grid.GridCommand;
import myrmex.jobs.ingest.IngestTool;
import myrmex.jobs.launch.ActionSettings;
import myrmex.jobs.launch.HadoopLog;
import myrmex.jobs.launch.JobJarLoader;
import myrmex.jobs.pack.PackTool;
import myrmex.jobs.replay.ReplayTool;
import myrmex.jobs.schedule.ScheduleTool;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.CleanCommand;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Terminal;
import myrmex.jobs.thermal.ThermalCommand;
import myrmex.jobs.usage.UsageTool;
import myrmex.jobs.workflow.WorkflowCommand;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;

/** The entry point of {@code bin/myrmex} and of {@code hadoop jar myrmex-job.jar}. */
@Command(
    subcommands = {
      DemoTool.class,
      RunTool.class,
      GenerateTool.class,
      IngestTool.class,
      UsageTool.class,
      ReplayTool.class,
      ClusterTool.class,
      ForecastTool.class,
      PredictTool.class,
      ScheduleTool.class,
      PackTool.class,
      ThermalCommand.class,
      GridCommand.class,
      WorkflowCommand.class,
      ReportCommand.class,
      CleanCommand.class,
      Doctor.class
    })
public final class Myrmex extends TopCommand {
  private Myrmex() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.ROOT); // Or messages and Hadoop's file names get the locale's digits.
    try {
      HadoopLog.start();
    } catch (IOException e) {
      System.err.printf(
          "myrmex: cannot write in the temporary folder %s; choose another with -Djava.io.tmpdir.%n",
          System.getProperty("java.io.tmpdir"));
      System.exit(Terminal.FAILED);
    }
    int code = JobJarLoader.launch(Launch.class, args);
    if (code != Terminal.FAILED) {
      HadoopLog.discard();
    }
    System.exit(code);
  }

  /** Runs one command line in this process, and returns its exit code. */
  public static int execute(Terminal terminal, Configuration conf, String... args) {
    return terminal.execute(commandFor(args), conf, args);
  }

  /** Picocli reflects on every command that it is given, so it gets only the one that is named. */
  private static Object commandFor(String[] args) {
    for (Class<?> command : Myrmex.class.getAnnotation(Command.class).subcommands()) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return CommandSpec.forAnnotatedObject(new TopCommand())
            .addSubcommand(args[0], new CommandLine(command));
      }
    }
    return new Myrmex();
  }

  /** The chapters of all commands, in the order of the list above. */
  static Reports reports() {
    return new Reports(chaptersOf(Myrmex.class).toList());
  }

  private static Stream<Chapter> chaptersOf(Class<?> command) {
    return StageTool.class.isAssignableFrom(command)
        ? ReflectionUtils.newInstance(command.asSubclass(StageTool.class), null).chapters().stream()
        : Stream.of(command.getAnnotation(Command.class).subcommands()).flatMap(Myrmex::chaptersOf);
  }

  /** Not from the manifest: {@code hadoop jar} loads classes from a folder, which has none. */
  static String version() {
    Properties build = new Properties();
    try (InputStream in =
        Myrmex.class.getResourceAsStream("/META-INF/maven/myrmex/myrmex-jobs/pom.properties")) {
      if (in != null) {
        build.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return build.getProperty("version", "(not packaged)");
  }

  static final class Launch implements ToIntFunction<String[]> {
    @Override
    public int applyAsInt(String[] args) {
      return execute(Terminal.standard(), ActionSettings.configuration(), args);
    }
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Myrmex " + version()};
    }
  }
}
