package myrmex.jobs.workflow;

import java.io.IOException;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.flow.RunnerContext;
import myrmex.workflows.flow.Workflow;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;

/** The {@code workflow run} command. */
@Command(
    name = "run",
    description = "Runs a workflow, or continues its run after the last finished action.",
    footer = {
      "%nExample:",
      "  myrmex workflow run --app workflows/apps/trace -D format=pbs -D input=logs --out result"
    })
final class RunCommand extends RunnerCommand {
  @Override
  Runner load(Path app, JobProperties properties, RunnerContext context) throws IOException {
    Workflow workflow = Workflow.load(app, properties, context);
    return journal -> workflow.run(journal, "");
  }
}
