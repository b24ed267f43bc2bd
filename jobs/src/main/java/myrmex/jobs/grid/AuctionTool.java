package myrmex.jobs.grid;

import java.io.IOException;
import myrmex.grid.auction.AuctionStudy;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.AuctionChapter;
import myrmex.report.grid.GridResult;
import picocli.CommandLine.Command;

/** The {@code grid auction} command. */
@Command(
    name = "auction",
    description =
        "Compares second-price auctions with first price, a fixed price, and first come, first served.",
    footer = {"%nExample:", "  myrmex grid auction --out markets"})
public final class AuctionTool extends JobStudyTool {

  public AuctionTool() {
    super("auction", AuctionStudy.SETTINGS, AuctionChapter::of);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    Jobs jobs =
        readJobs("values and budgets", range(/* otherTables= */ false, "--jobs"), workspace);
    return new GridResult(
        compare(new AuctionStudy(scenario, jobs.log()), workspace), jobs.source());
  }
}
