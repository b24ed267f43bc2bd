package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.CsvOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.ClusterSums;

/** Writes the tables and the CSV files of the last round. */
final class ClusterFiles {
  private ClusterFiles() {}

  static void write(ClusterSums sums, Workspace workspace) throws IOException {
    TallyJob.keepTables(workspace);
    try (CsvOutput centroids =
            workspace.createCsv("centroids.csv", List.of("cluster", "point", "value"));
        CsvOutput sizes =
            workspace.createCsv("sizes.csv", List.of("cluster", "curves", "inertia"));
        CsvOutput labels =
            workspace.createCsv(
                "labels.csv", List.of("cluster", "label", "value", "curves", "share"))) {
      for (int cluster = 0; cluster < sums.clusters().size(); cluster++) {
        double[] centroid = sums.clusters().centroids().get(cluster);
        for (int point = 0; point < centroid.length; point++) {
          centroids.row(cluster, point, centroid[point]);
        }
        long size = sums.sizes().get(cluster);
        sizes.row(cluster, size, sums.inertiaOf(cluster));
        for (Map.Entry<String, List<ClusterSums.LabelCount>> label :
            sums.topLabelsOf(cluster).entrySet()) {
          for (ClusterSums.LabelCount count : label.getValue()) {
            labels.row(
                cluster,
                label.getKey(),
                count.value(),
                count.curves(),
                (double) count.curves() / size);
          }
        }
      }
    }
  }
}
