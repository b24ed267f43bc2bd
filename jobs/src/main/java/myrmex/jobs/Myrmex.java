package myrmex.jobs;

import java.io.IOException;
import myrmex.jobs.generate.GenerateTool;
import myrmex.jobs.ingest.IngestTool;
import myrmex.jobs.schedule.ScheduleTool;
import myrmex.jobs.stage.HadoopLog;
import myrmex.jobs.stage.Terminal;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bin/myrmex} and of {@code hadoop jar myrmex-job.jar}. */
@Command(
    name = "myrmex",
    description =
        "Turns cluster traces into Parquet tables, and into schedules with a proven bound.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Myrmex.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100,
    footer =
        "%nHadoop's generic options (-D key=value, -conf FILE, -fs URI) work with every command.",
    subcommands = {
      DemoTool.class,
      RunTool.class,
      GenerateTool.class,
      IngestTool.class,
      ScheduleTool.class,
      Doctor.class
    })
public final class Myrmex {
  private Myrmex() {}

  public static void main(String[] args) throws IOException {
    HadoopLog.start();
    int code = execute(Terminal.standard(), new Configuration(), args);
    if (code != Terminal.FAILED) {
      HadoopLog.discard();
    }
    System.exit(code);
  }

  /** Runs one command line in this process, and returns its exit code. */
  public static int execute(Terminal terminal, Configuration conf, String... args) {
    return terminal.execute(new Myrmex(), conf, args);
  }

  static String version() {
    String version = Myrmex.class.getPackage().getImplementationVersion();
    return version == null ? "(not packaged)" : version;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Myrmex " + version()};
    }
  }
}
