package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.core.CsvOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Profiling.Behaviour;
import myrmex.learning.cluster.Traits;

/** Writes the tables and the CSV files of the last round. */
final class ClusterFiles {
  private ClusterFiles() {}

  static void write(ClusterSums sums, Workspace workspace) throws IOException {
    TallyJob.keepTables(workspace);
    writeTraits(sums.clusters().behaviours(), workspace);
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

  private static void writeTraits(List<Behaviour> behaviours, Workspace workspace)
      throws IOException {
    if (behaviours.isEmpty()) {
      return;
    }
    List<String> header = new ArrayList<>(List.of("cluster", "description"));
    header.addAll(Traits.NAMES);
    try (CsvOutput csv = workspace.createCsv("traits.csv", header)) {
      for (int cluster = 0; cluster < behaviours.size(); cluster++) {
        Behaviour behaviour = behaviours.get(cluster);
        List<Object> row = new ArrayList<>(List.of(cluster, behaviour.description()));
        Arrays.stream(behaviour.traits().values()).forEach(row::add);
        csv.row(row.toArray());
      }
    }
  }
}
