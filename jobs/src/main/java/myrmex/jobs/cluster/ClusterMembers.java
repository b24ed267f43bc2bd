package myrmex.jobs.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.stage.StoredResult;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Embedding;
import myrmex.report.cluster.ClusterChapter;
import myrmex.report.cluster.ClusterResult;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/**
 * Finds a few curves of each cluster for the report, if the tables that were clustered are still
 * there.
 */
final class ClusterMembers {
  private static final int PER_CLUSTER = 5;
  private static final int MOST_ASSIGNMENTS = 200_000;
  private static final long MOST_POINTS = 10_000_000;

  private ClusterMembers() {}

  static List<ClusterChapter.Member> of(ClusterResult result, StoredResult stored)
      throws IOException {
    String model = ClusterStage.MODEL.file();
    Optional<CurveTable> table = inputOf(result, stored);
    if (table.isEmpty() || !stored.has(model)) {
      return List.of();
    }
    Embedding embedding;
    try (InputStream in = stored.open(model)) {
      embedding = Clusters.FILE.read(in, stored.nameOf(model)).embedding();
    }
    Map<String, Assignment> chosen =
        choose(ClusterChapter.drawn(result), embedding.basis(), stored.tables());
    List<ClusterChapter.Member> members = new ArrayList<>();
    table
        .get()
        .select(List.of(result.metric()))
        .scan(
            MOST_POINTS,
            whole -> {
              Assignment row = chosen.get(whole.kind() + "/" + whole.name());
              if (row != null) {
                Curve used = whole.select(0).until(row.lastTime()).since(row.firstTime());
                members.add(
                    new ClusterChapter.Member(row.cluster(), used, embedding.vectorOf(used)));
              }
            });
    return members;
  }

  /** By kind and name: a few at random for a shape, and the nearest for a behaviour. */
  private static Map<String, Assignment> choose(List<Integer> clusters, Basis basis, Dataset tables)
      throws IOException {
    Map<Integer, List<Assignment>> rows = new HashMap<>();
    Assignment.TABLE.scan(
        tables,
        MOST_ASSIGNMENTS,
        row -> rows.computeIfAbsent(row.cluster(), cluster -> new ArrayList<>()).add(row));
    Map<String, Assignment> chosen = new HashMap<>();
    for (int cluster : clusters) {
      List<Assignment> own = rows.getOrDefault(cluster, new ArrayList<>());
      if (basis == Basis.SHAPE) {
        Collections.shuffle(own, new Random(1));
      } else {
        own.sort(Comparator.comparingDouble(Assignment::distance));
      }
      own.stream()
          .limit(basis == Basis.SHAPE ? PER_CLUSTER : 1)
          .forEach(row -> chosen.put(row.kind() + "/" + row.series(), row));
    }
    return chosen;
  }

  /**
   * Beside the clusters first, since a run's stages move together. No other file system is asked.
   */
  private static Optional<CurveTable> inputOf(ClusterResult result, StoredResult stored)
      throws IOException {
    String named =
        result.inputs().stream().findFirst().orElse("").replaceFirst("^[a-z0-9]+://[^/]*", "");
    Path input =
        new Path(
            stored.folder(), new Path(null, null, StringUtils.defaultIfEmpty(named, "ingest")));
    Path beside = new Path(stored.folder().getParent(), new Path(null, null, input.getName()));
    Optional<CurveTable> table = having(result.metric(), new Dataset(stored.conf(), beside));
    return table.isPresent() ? table : having(result.metric(), new Dataset(stored.conf(), input));
  }

  private static Optional<CurveTable> having(String metric, Dataset tables) throws IOException {
    return CurveTable.allIn(tables).filter(table -> table.metrics().contains(metric)).findFirst();
  }
}
