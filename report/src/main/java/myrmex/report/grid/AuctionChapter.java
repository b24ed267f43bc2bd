package myrmex.report.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.grid.auction.AuctionMetric;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;

/** The mechanisms of {@code grid auction}, over the number of consumers. */
public final class AuctionChapter {
  private static final String[] CASE = {"budget_share", "stay_rounds"};
  private static final Axis CONSUMERS = Axis.of("Consumers");

  private AuctionChapter() {}

  public static Section of(StudySummary study, JobSource jobs, ResultFiles files)
      throws IOException {
    Section section =
        StudySection.withHeadline(
            "Auctions",
            "Second-price auctions reach %s of the optimal welfare, first price %s, a fixed price %s, and first come, first served %s.",
            Stream.of("second-price", "first-price", "fixed-price", "fcfs")
                .mapToDouble(policy -> study.mean(policy, AuctionMetric.WELFARE_TO_OPTIMUM))
                .toArray());
    StudySection.addTo(section, study, jobs, files);
    List<ResultRows> cases = ResultRows.read(study, AuctionMetric.values(), files).groupBy(CASE);
    for (ResultRows group : cases) {
      section.draw(
          group
              .over("consumers", CONSUMERS)
              .chart(
                  "Welfare, at " + group.describe(CASE),
                  "Where only one auction shows, first price covers second price.",
                  AuctionMetric.WELFARE_TO_OPTIMUM,
                  Axis.of("Share of the optimum")));
    }
    ResultRows last = cases.get(cases.size() - 1);
    ResultRows.Lines lines = last.over("consumers", CONSUMERS);
    String caption = "With " + last.describe(CASE) + ".";
    return section
        .draw(
            lines.chart("Revenue", caption, AuctionMetric.REVENUE, Axis.fromZero("In each round")))
        .draw(
            lines.chart(
                "Fairness", caption, AuctionMetric.FAIRNESS, Axis.fromZero("Jain's index of wins")))
        .draw(
            lines.chart(
                "Messages", caption, AuctionMetric.MESSAGES, Axis.fromZero("In each round")))
        .draw(
            lines.chart(
                "Distance from the equilibrium prices",
                caption,
                AuctionMetric.PRICE_DISTANCE,
                Axis.fromZero("Share of those prices")));
  }
}
