package myrmex.jobs.workflow;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import myrmex.jobs.stage.Paths;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Terminal;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.Site;
import myrmex.workflows.state.Journal;
import myrmex.workflows.state.RunFolder;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that takes an application's run in {@code --out} as far as it can go. */
abstract class RunnerCommand extends Configured implements Callable<Integer> {
  /** An application that has been checked. */
  @FunctionalInterface
  interface Runner {
    Step run(Journal journal) throws IOException, InterruptedException;
  }

  @Spec private CommandSpec spec;
  @Mixin private AppOptions options;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder of the run's state. A run that is there is continued.")
  private Path out;

  abstract Runner load(Path app, JobProperties properties, Site site) throws IOException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    Site site = AppOptions.site(getConf(), out, err);
    Runner runner = load(options.app(), options.properties(getConf()), site);
    FileSystem fs = out.getFileSystem(site.conf());
    try (RunFolder folder = RunFolder.claim(out, site.conf())) {
      Path success = new Path(out, "_SUCCESS");
      fs.delete(success, false);
      Step whole;
      try {
        whole = runner.run(folder.journal());
      } finally {
        // Also after a refusal, which leaves a finished run finished.
        if (folder.journal().begun().isPresent()) {
          try (OutputStream file = fs.create(new Path(out, Summary.FILE))) {
            RunReport.of(folder.journal()).writeTo(file);
          }
        }
        if (folder.journal().whole().status() == Status.SUCCEEDED) {
          fs.create(success).close();
        }
      }
      RunReport.of(folder.journal())
          .show("output", Paths.display(fs.makeQualified(out)))
          .print(spec.commandLine().getOut());
      if (whole.exitCode() == 0) {
        return 0;
      }
      err.println("myrmex: " + whole.detail());
      return whole.exitCode() == Terminal.BAD_INPUT ? Terminal.BAD_INPUT : Terminal.FAILED;
    }
  }
}
