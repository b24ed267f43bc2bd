package myrmex.jobs.workflow;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import myrmex.workflows.coordinator.Coordinator;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import myrmex.workflows.flow.Workflow;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code workflow validate} command. */
@Command(
    name = "validate",
    description = "Checks an application with its properties and sub-workflows, and runs nothing.",
    footer = {"%nExample:", "  myrmex workflow validate --app workflows/apps/daily"})
final class ValidateCommand extends Configured implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private AppOptions options;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    RunnerContext context =
        RunnerContext.isLocal(options.app(), getConf())
            ? AppOptions.context(getConf(), new Path(new File("run").toURI()), err).asOffline()
            : AppOptions.context(getConf(), new Path("run"), err);
    JobProperties properties = options.properties(getConf());
    String what =
        options.isCoordinator(context.conf())
            ? "coordinator " + Coordinator.load(options.app(), properties, context).name()
            : "workflow " + Workflow.load(options.app(), properties, context).name();
    spec.commandLine().getOut().println("The " + what + " is valid.");
    return 0;
  }
}
