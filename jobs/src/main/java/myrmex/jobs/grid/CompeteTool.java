package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.grid.compete.CompeteStudy;
import myrmex.grid.dag.DagFile;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.CompeteChapter;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.WorkloadSource;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid compete} command. */
@Command(
    name = "compete",
    description =
        "Compares schedulers that never talk to each other with central and coordinated ones.",
    footer = {"%nExample:", "  myrmex grid compete --out schedulers"})
public final class CompeteTool extends StudyTool {
  @Mixin private WorkflowOptions workflow = new WorkflowOptions();

  public CompeteTool() {
    super("compete", CompeteStudy.SETTINGS, 6, CompeteChapter::of);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    Optional<DagFile> given = workflow.read(workspace);
    return new GridResult(
        compare(new CompeteStudy(scenario, given.map(DagFile::dag).orElse(null)), workspace),
        new WorkloadSource(given.map(DagFile::zeroed).orElse(null), given.isEmpty()));
  }

  @Override
  Stream<Path> ownInputs() {
    return workflow.inputs();
  }
}
