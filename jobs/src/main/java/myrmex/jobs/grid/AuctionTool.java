package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.grid.auction.AuctionStudy;
import myrmex.grid.study.Scenario;
import myrmex.jobs.report.SharingChapters;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid auction} command. */
@Command(
    name = "auction",
    description =
        "Compares second-price auctions with first price, a fixed price, and first come, first served.",
    footer = {"%nExample:", "  myrmex grid auction --out markets"})
public final class AuctionTool extends StudyTool<AuctionStudy> {
  @Mixin private JobOptions jobs = new JobOptions();

  public AuctionTool() {
    super("auction", AuctionStudy.SETTINGS, 10);
  }

  @Override
  AuctionStudy study(Scenario scenario, Workspace workspace, Summary summary) throws IOException {
    return new AuctionStudy(scenario, jobs.read("values and budgets", workspace, summary));
  }

  @Override
  Stream<@Nullable Path> ownInputs() {
    return jobs.inputs();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("grid auction", SharingChapters::ofAuction));
  }
}
