package myrmex.jobs.grid;

import java.util.List;
import java.util.stream.Stream;
import myrmex.grid.discovery.DiscoveryStudy;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.SharingChapters;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The {@code grid discover} command. */
@Command(
    name = "discover",
    description =
        "Compares small-world clusters with flooding and random walks, for finding a resource.",
    footer = {"%nExample:", "  myrmex grid discover --out discovery"})
public final class DiscoverTool extends StudyTool<DiscoveryStudy> {

  public DiscoverTool() {
    super("discover", DiscoveryStudy.SETTINGS, 4);
  }

  @Override
  DiscoveryStudy study(Scenario scenario, Workspace workspace, Summary summary) {
    summary.synthetic(true);
    return new DiscoveryStudy(scenario);
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return Stream.empty();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid discover", SharingChapters::ofDiscovery));
  }
}
