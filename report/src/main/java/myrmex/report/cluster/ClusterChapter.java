package myrmex.report.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.Profiling.Behaviour;
import myrmex.learning.cluster.Scaling;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The kinds of workload. */
public final class ClusterChapter {
  /** The chapter draws only so many clusters, which are the largest. */
  private static final int MOST_DRAWN = 12;

  /** A curve of a cluster, to be drawn. */
  public record Member(int cluster, Curve curve, double[] vector) {}

  private ClusterChapter() {}

  /** The clusters whose members are drawn. */
  public static List<Integer> drawn(ClusterResult result) {
    return bySize(result).limit(MOST_DRAWN).toList();
  }

  static Stream<Integer> bySize(ClusterResult result) {
    return IntStream.range(0, result.sizes().size())
        .boxed()
        .sorted(Comparator.comparingLong(cluster -> -result.sizes().get(cluster)));
  }

  public static Section of(ClusterResult result, List<Member> members, ResultFiles files)
      throws IOException {
    Section section =
        new Section("Kinds of workload")
            .say(
                "By the %s of %s, %s into %s.",
                Objects.requireNonNullElse(result.by(), Basis.SHAPE),
                Words.name(result.metric()),
                Words.count(result.curves(), "curve falls", "curves fall"),
                Words.count(result.k(), "kind"));
    if (result.k() > 1) {
      section.say(
          "The largest has %s of them.",
          Words.percent((double) Collections.max(result.sizes()) / result.curves()));
    }
    if (result.tooShort().count() > 0) {
      section.say(
          "%s too short to cluster.",
          Words.count(result.tooShort().count(), "more is", "more are"));
    }
    List<Behaviour> behaviours = result.behaviours();
    if (behaviours == null) {
      drawShapes(section, result, members, files);
    } else {
      BehaviourFigures.addTo(section, result, behaviours, members);
    }
    Map<Integer, List<String>> labels = topLabelsIn(files);
    return section.list(
        "Kinds",
        List.of("Kind", "Curves", "Share", "Commonest labels"),
        bySize(result)
            .map(
                cluster -> {
                  double size = result.sizes().get(cluster).doubleValue();
                  return List.of(
                      cluster.toString(),
                      Words.figure(size),
                      Words.percent(size / result.curves()),
                      String.join("; ", labels.getOrDefault(cluster, List.of())));
                })
            .toList());
  }

  private static void drawShapes(
      Section section, ClusterResult result, List<Member> members, ResultFiles files)
      throws IOException {
    Map<Integer, DoubleStream.Builder> centroids = new HashMap<>();
    files.read(
        "centroids.csv",
        row ->
            centroids
                .computeIfAbsent((int) row.number("cluster"), cluster -> DoubleStream.builder())
                .add(row.number("value")));
    for (int cluster : drawn(result)) {
      DoubleStream.Builder centroid = centroids.get(cluster);
      if (centroid != null) {
        section.draw(chartOf(result, cluster, centroid.build().toArray(), members));
      }
    }
  }

  private static Chart chartOf(
      ClusterResult result, int cluster, double[] centroid, List<Member> members) {
    List<Chart.Series> lines = new ArrayList<>();
    members.stream()
        .filter(member -> member.cluster() == cluster)
        .forEach(
            member ->
                lines.add(
                    line(Words.name(member.curve().name()), Chart.Style.FAINT, member.vector())));
    String caption =
        lines.isEmpty()
            ? "The centroid."
            : "The centroid, and " + Words.count(lines.size(), "member") + " in grey.";
    lines.add(line("Centroid", Chart.Style.LINE, centroid));
    return new Chart(
        "Kind " + cluster + ": " + Words.count(result.sizes().get(cluster), "curve"),
        caption,
        Chart.Axis.fromZero("Time, % of the curve"),
        Chart.Axis.of(
            result.settings().scale() == Scaling.NONE
                ? Words.metric(result.metric())
                : "Standard deviations"),
        lines,
        true);
  }

  /** The first row of each label is its commonest value. */
  private static Map<Integer, List<String>> topLabelsIn(ResultFiles files) throws IOException {
    Map<Integer, List<String>> labels = new HashMap<>();
    Set<String> seen = new HashSet<>();
    files.read(
        "labels.csv",
        row -> {
          if (seen.add(row.text("cluster") + row.text("label"))) {
            labels
                .computeIfAbsent((int) row.number("cluster"), cluster -> new ArrayList<>())
                .add(
                    "%s %s (%s)"
                        .formatted(
                            row.text("label"),
                            Words.name(row.text("value")),
                            Words.percent(row.number("share"))));
          }
        });
    return labels;
  }

  private static Chart.Series line(String name, Chart.Style style, double[] shape) {
    Chart.Series series = new Chart.Series(name, style);
    for (int point = 0; point < shape.length; point++) {
      series.add(Math.round(1e3 * point / Math.max(1, shape.length - 1)) / 10.0, shape[point]);
    }
    return series;
  }
}
