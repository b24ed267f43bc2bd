package myrmex.jobs.workflow;

import picocli.CommandLine.Command;

/** The parent of the {@code workflow} commands. */
@Command(
    name = "workflow",
    description = "Runs Oozie's workflows and coordinators without a server.",
    subcommands = {
      RunCommand.class,
      CoordinateCommand.class,
      ValidateCommand.class,
      StatusCommand.class
    },
    footer = {"%nExample:", "  myrmex workflow run --app workflows/apps/trace --out result"})
public final class WorkflowCommand {}
