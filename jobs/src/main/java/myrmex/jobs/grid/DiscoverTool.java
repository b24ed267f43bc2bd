package myrmex.jobs.grid;

import java.io.IOException;
import myrmex.grid.discovery.DiscoveryStudy;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.DiscoveryChapter;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.WorkloadSource;
import picocli.CommandLine.Command;

/** The {@code grid discover} command. */
@Command(
    name = "discover",
    description =
        "Compares small-world clusters with flooding and random walks, for finding a resource.",
    footer = {"%nExample:", "  myrmex grid discover --out discovery"})
public final class DiscoverTool extends StudyTool {
  public DiscoverTool() {
    super("discover", DiscoveryStudy.SETTINGS, 4, DiscoveryChapter::of);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    return new GridResult(
        compare(new DiscoveryStudy(scenario), workspace), new WorkloadSource(null, true));
  }
}
