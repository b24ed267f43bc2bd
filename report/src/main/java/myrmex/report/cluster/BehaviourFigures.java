package myrmex.report.cluster;

import java.util.List;
import java.util.Locale;
import myrmex.core.Curve;
import myrmex.learning.cluster.Profiling.Behaviour;
import myrmex.learning.cluster.Traits;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The charts and the table of clusters by behaviour. */
final class BehaviourFigures {
  /** Two days at five minutes, in which both cycles can be seen. */
  private static final int MOST_POINTS = 576;

  private BehaviourFigures() {}

  static void addTo(
      Section section,
      ClusterResult result,
      List<Behaviour> behaviours,
      List<ClusterChapter.Member> members) {
    section.note(
        "Low and high are relative to the other curves. Level is the mean, and variation the"
            + " standard deviation as a share of it. Burstiness is 0 for even noise and 1 for rare"
            + " large jumps. Unchanged is how often a point equals the one before, and smoothness"
            + " their correlation. A cycle's figure is the share of the variance that recurs with it.");
    for (int cluster : ClusterChapter.drawn(result)) {
      members.stream()
          .filter(member -> member.cluster() == cluster)
          .forEach(member -> section.draw(chartOf(result, behaviours.get(cluster), member)));
    }
    section.list(
        "Traits of each kind's centroid",
        List.of(
            "Kind",
            "Behaviour",
            "Level",
            "Variation",
            "Burstiness",
            "Unchanged",
            "Smoothness",
            "Hourly cycle",
            "Daily cycle"),
        ClusterChapter.bySize(result)
            .map(cluster -> rowOf(cluster, behaviours.get(cluster)))
            .toList());
  }

  private static List<String> rowOf(int cluster, Behaviour behaviour) {
    Traits traits = behaviour.traits();
    return List.of(
        Integer.toString(cluster),
        behaviour.description(),
        Words.figure(traits.level()),
        Words.percent(traits.variation()),
        String.format(Locale.ROOT, "%.2f", traits.burstiness()),
        Words.percent(traits.unchanged()),
        String.format(Locale.ROOT, "%.2f", traits.smoothness()),
        Words.percent(traits.hourly()),
        Words.percent(traits.daily()));
  }

  private static Chart chartOf(
      ClusterResult result, Behaviour behaviour, ClusterChapter.Member member) {
    Curve curve = member.curve();
    Chart.Series line = new Chart.Series(Words.name(curve.name()), Chart.Style.LINE);
    int first = Math.max(0, curve.size() - MOST_POINTS);
    for (int point = first; point < curve.size(); point++) {
      long time = curve.times()[point];
      double hours = Math.round((time - curve.times()[first]) / 3.6) / 1e3;
      if (point > first && time - curve.times()[point - 1] > curve.stepSeconds()) {
        line.add(hours, Double.NaN);
      }
      line.add(hours, curve.value(point));
    }
    return new Chart(
        "Kind " + member.cluster() + ": " + behaviour.description(),
        "%s. This is the end of a typical one, %s."
            .formatted(
                Words.count(result.sizes().get(member.cluster()), "curve"),
                Words.name(curve.name())),
        Chart.Axis.fromZero("Hours"),
        Chart.Axis.fromZero(Words.metric(result.metric())),
        List.of(line),
        true);
  }
}
