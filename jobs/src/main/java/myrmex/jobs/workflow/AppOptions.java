package myrmex.jobs.workflow;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.launch.ActionSettings;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.DocumentType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an application and its properties. */
final class AppOptions {
  @Option(
      names = "--app",
      required = true,
      paramLabel = "DIR",
      description = "The application's folder, or its XML file.")
  private Path app;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "Its properties, of which -D key=value replaces any. Default: job.properties in DIR.")
  private @Nullable Path config;

  Path app() {
    return app;
  }

  /** Whether the application is a coordinator's file, or a folder with one. */
  boolean isCoordinator(Configuration conf) throws IOException {
    FileSystem fs = app.getFileSystem(conf);
    return isFile(conf)
        ? app.getName().contains("coord")
        : fs.exists(DocumentType.COORDINATOR.fileIn(app));
  }

  private boolean isFile(Configuration conf) throws IOException {
    Paths.requireExists(app, Paths.display(app), "--app", conf);
    return app.getFileSystem(conf).getFileStatus(app).isFile();
  }

  JobProperties properties(Configuration conf) throws IOException {
    Path folder = isFile(conf) ? app.getFileSystem(conf).makeQualified(app).getParent() : app;
    Optional<AppFile> file =
        config != null
            ? Optional.of(AppFile.read(config, conf))
            : AppFile.ifPresent(new Path(folder, "job.properties"), conf);
    Map<String, String> typed = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      String[] sources = conf.getPropertySources(setting.getKey());
      if (sources != null && List.of(sources).contains("from command line")) {
        typed.put(setting.getKey(), setting.getValue());
      }
    }
    return (file.isPresent() ? JobProperties.read(file.get()) : JobProperties.NONE).with(typed);
  }

  static RunnerContext context(Configuration given, Path out, PrintWriter progress)
      throws IOException {
    Configuration conf = new JobConf(given);
    Engine.usePlainLocalFiles(conf);
    return RunnerContext.of(conf, ActionSettings.unusualIn(given), out, progress);
  }
}
