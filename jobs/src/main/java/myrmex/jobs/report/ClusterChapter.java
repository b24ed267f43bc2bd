package myrmex.jobs.report;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.cluster.Assignment;
import myrmex.jobs.stage.StoredResult;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Shaping;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** The kinds of workload. */
public final class ClusterChapter {
  private static final int MOST_DRAWN = 12;
  private static final int MEMBERS = 5;
  private static final int MOST_ASSIGNMENTS = 200_000;
  private static final String CLUSTERS = "clusters.json";

  private ClusterChapter() {}

  public static Section of(StoredResult result) throws IOException {
    long curves = result.at("/curves").asLong();
    IntToLongFunction size = cluster -> result.at("/sizes/" + cluster).asLong();
    List<Integer> bySize =
        IntStream.range(0, result.at("/k").asInt())
            .boxed()
            .sorted(Comparator.comparingLong(cluster -> -size.applyAsLong(cluster)))
            .toList();
    Map<Integer, List<String>> leaders = leadersOf(result);
    Section section =
        new Section("Kinds of workload")
            .say(
                "By the shape of %s, %s into %s.",
                Words.name(result.at("/metric").asText()),
                Words.count(curves, "curve falls", "curves fall"),
                Words.count(bySize.size(), "kind"));
    if (bySize.size() > 1) {
      section.say(
          "The largest has %s of them.",
          Words.percent((double) size.applyAsLong(bySize.get(0)) / curves));
    }
    if (result.at("/too_short/count").asLong() > 0) {
      section.say(
          "%s too short to have a shape.",
          Words.count(result.at("/too_short/count").asLong(), "more is", "more are"));
    }
    Map<Integer, Chart.Series> centroids = new HashMap<>();
    Map<Integer, List<Double>> values = new HashMap<>();
    result.read(
        "centroids.csv",
        row ->
            values
                .computeIfAbsent((int) row.number("cluster"), cluster -> new ArrayList<>())
                .add(row.number("value")));
    values.forEach(
        (cluster, shape) ->
            centroids.put(
                cluster,
                line(
                    "Centroid",
                    Chart.Style.LINE,
                    shape.stream().mapToDouble(Double::doubleValue).toArray())));
    List<Integer> drawn = bySize.stream().filter(centroids::containsKey).limit(MOST_DRAWN).toList();
    Map<Integer, List<Chart.Series>> members = membersOf(result, drawn);
    boolean scaled = !result.at("/settings/scale").asText().equals("none");
    for (int cluster : drawn) {
      List<Chart.Series> lines = new ArrayList<>(members.getOrDefault(cluster, List.of()));
      String caption =
          lines.isEmpty()
              ? "The centroid."
              : "The centroid, and " + Words.count(lines.size(), "member") + " in grey.";
      lines.add(Objects.requireNonNull(centroids.get(cluster)));
      section.draw(
          new Chart(
              "Kind " + cluster + ": " + Words.count(size.applyAsLong(cluster), "curve"),
              caption,
              Chart.Axis.fromZero("Time, % of the curve"),
              Chart.Axis.of(
                  scaled ? "Standard deviations" : Words.metric(result.at("/metric").asText())),
              lines,
              true));
    }
    return section.list(
        "Kinds",
        List.of("Kind", "Curves", "Share", "Commonest labels"),
        bySize.stream()
            .map(
                cluster ->
                    List.of(
                        cluster.toString(),
                        Words.figure((double) size.applyAsLong(cluster)),
                        Words.percent((double) size.applyAsLong(cluster) / curves),
                        String.join("; ", leaders.getOrDefault(cluster, List.of()))))
            .toList());
  }

  /** The first row of each label is its commonest value. */
  private static Map<Integer, List<String>> leadersOf(StoredResult result) throws IOException {
    Map<Integer, List<String>> leaders = new HashMap<>();
    Set<String> seen = new HashSet<>();
    result.read(
        "labels.csv",
        row -> {
          if (seen.add(row.text("cluster") + row.text("label"))) {
            leaders
                .computeIfAbsent((int) row.number("cluster"), cluster -> new ArrayList<>())
                .add(
                    "%s %s (%s)"
                        .formatted(
                            row.text("label"),
                            Words.name(row.text("value")),
                            Words.percent(row.number("share"))));
          }
        });
    return leaders;
  }

  /**
   * A few curves from all over each cluster, if the tables that were clustered can still be found.
   */
  private static Map<Integer, List<Chart.Series>> membersOf(
      StoredResult result, List<Integer> clusters) throws IOException {
    Map<Integer, List<Chart.Series>> members = new HashMap<>();
    String metric = result.at("/metric").asText();
    Optional<CurveTable> table = tableOf(result).filter(found -> found.metrics().contains(metric));
    if (table.isEmpty() || !result.has(CLUSTERS)) {
      return members;
    }
    Shaping shaping;
    try (InputStream in = result.open(CLUSTERS)) {
      shaping = Clusters.FILE.read(in, result.nameOf(CLUSTERS)).shaping();
    }
    Map<String, Assignment> assigned = new HashMap<>();
    Map<Integer, List<Assignment>> rows = new HashMap<>();
    Assignment.TABLE.scan(
        result.tables(),
        MOST_ASSIGNMENTS,
        row -> rows.computeIfAbsent(row.cluster(), cluster -> new ArrayList<>()).add(row));
    for (int cluster : clusters) {
      List<Assignment> own = new ArrayList<>(rows.getOrDefault(cluster, List.of()));
      Collections.shuffle(own, new Random(1));
      own.stream()
          .limit(MEMBERS)
          .forEach(row -> assigned.put(row.kind() + "/" + row.series(), row));
    }
    table
        .get()
        .select(List.of(metric))
        .scan(
            IngestChapter.MOST_POINTS,
            curve -> {
              Assignment row = assigned.get(curve.kind() + "/" + curve.name());
              if (row != null) {
                members
                    .computeIfAbsent(row.cluster(), cluster -> new ArrayList<>())
                    .add(
                        line(
                            Words.name(curve.name()),
                            Chart.Style.FAINT,
                            shaping.shapeOf(curve.select(0).until(row.lastTime()))));
              }
            });
    return members;
  }

  /**
   * Beside the clusters first, since a run's stages move together. No other file system is asked.
   */
  private static Optional<CurveTable> tableOf(StoredResult result) throws IOException {
    Path input =
        new Path(
            result.folder(),
            new Path(
                null,
                null,
                StringUtils.defaultIfEmpty(
                    result.at("/inputs/0").asText().replaceFirst("^[a-z0-9]+://[^/]*", ""),
                    "ingest")));
    Optional<CurveTable> beside =
        CurveTable.in(
            new Dataset(
                result.conf(),
                new Path(result.folder().getParent(), new Path(null, null, input.getName()))),
            CurveTable.SERIES);
    return beside.isPresent()
        ? beside
        : CurveTable.in(new Dataset(result.conf(), input), CurveTable.SERIES);
  }

  private static Chart.Series line(String name, Chart.Style style, double[] shape) {
    Chart.Series series = new Chart.Series(name, style);
    for (int point = 0; point < shape.length; point++) {
      series.add(Math.round(1e3 * point / Math.max(1, shape.length - 1)) / 10.0, shape[point]);
    }
    return series;
  }
}
