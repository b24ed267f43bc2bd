package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.grid.compete.CompeteStudy;
import myrmex.grid.dag.Dag;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.CompeteChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid compete} command. */
@Command(
    name = "compete",
    description =
        "Compares schedulers that never talk to each other with central and coordinated ones.",
    footer = {"%nExample:", "  myrmex grid compete --out schedulers"})
public final class CompeteTool extends StudyTool<CompeteStudy> {
  @Mixin private WorkflowOptions workflow = new WorkflowOptions();

  public CompeteTool() {
    super("compete", CompeteStudy.SETTINGS, 6);
  }

  @Override
  CompeteStudy study(Scenario scenario, Workspace workspace, Summary summary) throws IOException {
    Optional<Dag> dag = workflow.read(workspace, summary);
    summary.synthetic(dag.isEmpty());
    return new CompeteStudy(scenario, dag.orElse(null));
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return Stream.ofNullable(workflow.file());
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid compete", CompeteChapter::of));
  }
}
