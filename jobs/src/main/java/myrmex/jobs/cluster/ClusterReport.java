package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Clusters;

/** The CSV files and the summary of the last round. */
record ClusterReport(Workspace workspace, RoundResult result) {
  private static final int MOST_SHOWN = 12;

  void writeFiles() throws IOException {
    try (CsvOutput centroids =
            workspace.createCsv("centroids.csv", List.of("cluster", "point", "value"));
        CsvOutput sizes =
            workspace.createCsv("sizes.csv", List.of("cluster", "curves", "inertia"));
        CsvOutput labels =
            workspace.createCsv(
                "labels.csv", List.of("cluster", "label", "value", "curves", "share"))) {
      for (int cluster = 0; cluster < result.clusters().size(); cluster++) {
        double[] centroid = result.clusters().centroids().get(cluster);
        for (int point = 0; point < centroid.length; point++) {
          centroids.row(cluster, point, centroid[point]);
        }
        sizes.row(cluster, result.sizes()[cluster], result.inertiaOf(cluster));
        for (Map.Entry<String, List<RoundResult.Leader>> label :
            result.leadersOf(cluster).entrySet()) {
          for (RoundResult.Leader leader : label.getValue()) {
            labels.row(
                cluster,
                label.getKey(),
                leader.value(),
                leader.curves(),
                (double) leader.curves() / result.sizes()[cluster]);
          }
        }
      }
    }
  }

  Summary addTo(Summary summary, String howK) throws IOException {
    Clusters clusters = result.clusters();
    summary
        .put("metric", clusters.metric())
        .put("k", clusters.size())
        .put("inertia", result.inertia())
        .put("sizes", result.sizes())
        .put("curves", result.curves())
        .put("flat", result.flat())
        .put("with_gaps", result.withGaps())
        .put("shape_points", clusters.shaping().points())
        .put("device", result.device())
        .put("tables", Map.of(Assignment.TABLE.name(), result.curves()))
        .show("metric", clusters.metric())
        .show(
            "curves",
            String.format(
                Locale.ROOT,
                "%,d (%,d flat, %,d with gaps)",
                result.curves(),
                result.flat(),
                result.withGaps()));
    TooShort.report(workspace, summary);
    summary.show("clusters", clusters.size() + howK);
    for (int cluster = 0; cluster < Math.min(MOST_SHOWN, clusters.size()); cluster++) {
      summary.show("  " + cluster, describe(cluster));
    }
    if (clusters.size() > MOST_SHOWN) {
      summary.show("  others", "in sizes.csv");
    }
    return summary
        .show("inertia", Summary.figure(result.inertia()))
        .show("device", result.device());
  }

  private String describe(int cluster) {
    long size = result.sizes()[cluster];
    StringJoiner text =
        new StringJoiner("; ")
            .add(String.format(Locale.ROOT, size == 1 ? "%,d curve" : "%,d curves", size));
    result
        .leadersOf(cluster)
        .forEach(
            (label, leaders) ->
                text.add(
                    "%s %s %d%%"
                        .formatted(
                            label,
                            BadInputException.quote(leaders.get(0).value()),
                            Math.round(100.0 * leaders.get(0).curves() / size))));
    return text.toString();
  }
}
