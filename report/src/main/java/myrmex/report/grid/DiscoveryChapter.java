package myrmex.report.grid;

import java.io.IOException;
import myrmex.grid.discovery.DiscoveryMetric;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;

/** The protocols of {@code grid discover}, over the size of the network and for each topology. */
public final class DiscoveryChapter {
  private static final String LOAD = "Its messages for each query";

  private DiscoveryChapter() {}

  public static Section of(StudySummary study, ResultFiles files) throws IOException {
    Section section =
        StudySection.withHeadline(
            "Finding a resource",
            "Small-world clusters find %s of what flooding finds, with %s of its messages.",
            study.mean("swc", DiscoveryMetric.SUCCESS_TO_FLOODING),
            study.mean("swc", DiscoveryMetric.MESSAGES_TO_FLOODING));
    StudySection.addTo(section, study, files);
    ResultRows all = ResultRows.read(study, DiscoveryMetric.values(), files);
    ResultRows sizes = all.largestGroupBy("topology", "skew", "churn");
    if (sizes.valuesOf("nodes").size() > 1) {
      drawSizes(sizes, section);
    }
    for (ResultRows topology : all.groupBy("nodes").get(0).groupBy("topology")) {
      drawTopology(topology.groupBy("skew", "churn").get(0), section);
    }
    return section;
  }

  private static void drawSizes(ResultRows sizes, Section section) {
    ResultRows.Lines lines = sizes.over("nodes", Axis.names("Nodes"));
    String caption = "With " + sizes.describe("topology", "skew", "churn") + ".";
    section
        .draw(
            lines.chart(
                "Messages, with upkeep",
                caption,
                DiscoveryMetric.MESSAGES,
                new Axis("For each query", "log", false)))
        .draw(
            lines.chart(
                "Success", caption, DiscoveryMetric.SUCCESS, Axis.of("Share of the queries")))
        .draw(
            lines.chart(
                "Hops",
                caption,
                DiscoveryMetric.HOPS,
                new Axis("To the first answer", "log", false)))
        .draw(
            lines.chart(
                "The busiest node", caption, DiscoveryMetric.BUSIEST_LOAD, Axis.fromZero(LOAD)));
  }

  private static void drawTopology(ResultRows rows, Section section) {
    String name = rows.valuesOf("topology").get(0);
    String caption = "With " + rows.describe("nodes", "skew", "churn") + ".";
    section
        .draw(
            rows.bars(
                "Messages, " + name,
                caption,
                DiscoveryMetric.MESSAGES_TO_FLOODING,
                "Share of flooding's"))
        .draw(
            rows.bars(
                "Success, " + name,
                caption,
                DiscoveryMetric.SUCCESS_TO_FLOODING,
                "Share of flooding's"))
        .draw(
            rows.bars(
                "Clustering, " + name,
                caption,
                DiscoveryMetric.CLUSTERING_COEFFICIENT,
                "Mean coefficient of the policy's links"))
        .draw(
            rows.bars(
                "Paths, " + name,
                caption,
                DiscoveryMetric.PATH_LENGTH,
                "Mean hops between two nodes"))
        .draw(
            rows.policies(policy -> policy.startsWith("swc"))
                .bars("A centre's load, " + name, caption, DiscoveryMetric.CENTRE_LOAD, LOAD))
        .draw(rows.bars("The busiest node, " + name, caption, DiscoveryMetric.BUSIEST_LOAD, LOAD));
  }
}
