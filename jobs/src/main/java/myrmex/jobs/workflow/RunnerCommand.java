package myrmex.jobs.workflow;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.AddedFile;
import myrmex.jobs.stage.Terminal;
import myrmex.report.ConsoleTable;
import myrmex.report.SummaryFile;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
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

/** A command that starts or continues an application's run in {@code --out}. */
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

  abstract Runner load(Path app, JobProperties properties, RunnerContext context)
      throws IOException;

  private static boolean isRunReport(String start) {
    return start.isEmpty() || start.matches("(?s).*\"command\" *: *\"workflow .*");
  }

  @Override
  public final Integer call() throws IOException, InterruptedException {
    PrintWriter err = spec.commandLine().getErr();
    RunnerContext context = AppOptions.context(getConf(), out, err);
    Runner runner = load(options.app(), options.properties(getConf()), context);
    FileSystem fs = out.getFileSystem(context.conf());
    try (RunFolder folder = RunFolder.claim(out, context.conf())) {
      Path root = fs.makeQualified(out);
      AddedFile success = new AddedFile(fs, new Path(root, "_SUCCESS"), String::isEmpty);
      AddedFile summary =
          new AddedFile(fs, new Path(root, SummaryFile.NAME), RunnerCommand::isRunReport);
      summary.requireRoom();
      success.delete();
      Step overall;
      try {
        overall = runner.run(folder.journal());
      } finally {
        // Also after a refusal, which leaves a finished run finished.
        if (folder.journal().header().isPresent()) {
          ByteArrayOutputStream json = new ByteArrayOutputStream();
          SummaryFile.of(WorkflowResult.of(folder.journal())).writeTo(json);
          summary.write(json::toByteArray);
        }
        if (folder.journal().overall().status() == Status.SUCCEEDED) {
          success.write(() -> new byte[0]);
        }
      }
      ConsoleTable.of(WorkflowResult.of(folder.journal()))
          .row("output", Paths.display(root))
          .print(spec.commandLine().getOut());
      if (overall.exitCode() == 0) {
        return 0;
      }
      err.println("myrmex: " + overall.detail());
      return overall.exitCode() == Terminal.BAD_INPUT ? Terminal.BAD_INPUT : Terminal.FAILED;
    }
  }
}
