package myrmex.jobs.workflow;

import java.io.IOException;
import java.util.concurrent.Callable;
import myrmex.report.ConsoleTable;
import myrmex.workflows.state.RunFolder;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code workflow status} command. */
@Command(
    name = "status",
    description = "Shows how a run stands, also while it goes on.",
    footer = {"%nExample:", "  myrmex workflow status nightly"})
final class StatusCommand extends Configured implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The --out of workflow run or coordinate.")
  private Path folder;

  @Override
  public Integer call() throws IOException {
    ConsoleTable.of(WorkflowResult.of(RunFolder.inspect(folder, getConf())))
        .print(spec.commandLine().getOut());
    return 0;
  }
}
