package myrmex.jobs.grid;

import java.io.IOException;
import java.util.stream.Stream;
import myrmex.grid.auction.AuctionStudy;
import myrmex.grid.study.Scenario;
import myrmex.jobs.stage.StoredResult;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Section;
import myrmex.report.grid.AuctionChapter;
import myrmex.report.grid.GridResult;
import myrmex.report.grid.JobSource;
import myrmex.report.grid.StudySummary;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code grid auction} command. */
@Command(
    name = "auction",
    description =
        "Compares second-price auctions with first price, a fixed price, and first come, first served.",
    footer = {"%nExample:", "  myrmex grid auction --out markets"})
public final class AuctionTool extends StudyTool {
  @Mixin private JobOptions jobs = new JobOptions();
  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  public AuctionTool() {
    super("auction", AuctionStudy.SETTINGS, 10);
  }

  @Override
  GridResult run(Scenario scenario, Workspace workspace) throws IOException, InterruptedException {
    JobOptions.Jobs read =
        jobs.read("values and budgets", rangeOf(times, jobs.isGiven(), "--jobs"), workspace);
    return new GridResult(
        compare(new AuctionStudy(scenario, read.log()), workspace), read.source());
  }

  @Override
  Stream<Path> ownInputs() {
    return jobs.inputs();
  }

  @Override
  Section section(StudySummary study, StoredResult stored) throws IOException {
    return AuctionChapter.of(study, stored.as(JobSource.class), stored);
  }
}
