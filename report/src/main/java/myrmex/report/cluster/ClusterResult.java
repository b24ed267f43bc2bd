package myrmex.report.cluster;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.ClusterSums;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.KMeansSearch;
import myrmex.learning.cluster.Profiling.Behaviour;
import myrmex.learning.cluster.Scaling;
import myrmex.learning.cluster.Traits;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cluster} found. Under {@code --model} nothing is fitted, so there are no rounds and
 * no seed.
 *
 * @param inputs the tables, and under {@code --model} the stored clusters
 * @param elbow the sample's inertia for 1, 2 and more clusters, if {@code k} was chosen from that
 * @param by null in a summary from before there was a choice, which is by shape
 * @param behaviours of each cluster, if they are by behaviour
 * @param topLabels each cluster's commonest labels, for the console; {@code labels.csv} stores them
 */
public record ClusterResult(
    List<String> inputs,
    boolean synthetic,
    double @Nullable [] elbow,
    String metric,
    @Nullable Basis by,
    int k,
    double inertia,
    List<Long> sizes,
    long curves,
    long flat,
    long withGaps,
    @Nullable Integer shapePoints,
    @Nullable List<Behaviour> behaviours,
    String device,
    Tables tables,
    ShortCurves tooShort,
    @Nullable Integer rounds,
    @Nullable Boolean settled,
    @Nullable Long seed,
    Settings settings,
    @JsonIgnore @Nullable List<String> topLabels)
    implements Result {
  public static final String COMMAND = "cluster";
  private static final int MOST_SHOWN = 12;

  /** The rows of each table. */
  public record Tables(long assignments) {}

  /**
   * The options.
   *
   * @param k a number, or {@code auto}
   */
  public record Settings(
      Device device,
      double holdout,
      @Nullable Object k,
      @Nullable Integer rounds,
      @Nullable Integer sample,
      @Nullable Scaling scale,
      @Nullable Long since,
      @Nullable Long until) {}

  /** From the last round. The state and the seed are null for stored clusters. */
  public static ClusterResult of(
      List<String> inputs,
      boolean synthetic,
      ClusterSums sums,
      ShortCurves tooShort,
      KMeansSearch.@Nullable State search,
      @Nullable Long seed,
      Settings settings) {
    Clusters clusters = sums.clusters();
    Basis basis = clusters.embedding().basis();
    return new ClusterResult(
        inputs,
        synthetic,
        search == null ? null : search.elbow(),
        clusters.metric(),
        basis,
        clusters.size(),
        sums.inertia(),
        sums.sizes(),
        sums.curves(),
        sums.flat(),
        sums.withGaps(),
        basis == Basis.SHAPE ? clusters.embedding().points() : null,
        basis == Basis.BEHAVIOUR ? clusters.behaviours() : null,
        sums.device(),
        new Tables(sums.curves()),
        tooShort,
        search == null ? null : search.rounds(),
        search == null ? null : sums.hasConverged(),
        seed,
        settings,
        IntStream.range(0, clusters.size())
            .mapToObj(cluster -> topLabelsOf(sums, cluster))
            .toList());
  }

  private static String topLabelsOf(ClusterSums sums, int cluster) {
    StringBuilder text = new StringBuilder();
    sums.topLabelsOf(cluster)
        .forEach(
            (label, values) ->
                text.append(
                    "; %s %s %d%%"
                        .formatted(
                            label,
                            BadInputException.quote(values.get(0).value()),
                            Math.round(
                                100.0 * values.get(0).curves() / sums.sizes().get(cluster)))));
    return text.toString();
  }

  private static String inWords(Behaviour behaviour) {
    Traits traits = behaviour.traits();
    return ": %s (level %s, variation %s)"
        .formatted(
            behaviour.description(),
            Words.figure(traits.level()),
            Words.percent(traits.variation()));
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("metric", metric)
        .row("by", by == null ? null : by.toString())
        .row(
            "curves",
            String.format(Locale.ROOT, "%,d (%,d flat, %,d with gaps)", curves, flat, withGaps));
    tooShort.describe(table);
    table.row(
        "clusters",
        k + (rounds == null ? " (stored)" : elbow != null ? " (chosen at the elbow)" : ""));
    for (int cluster = 0; cluster < Math.min(MOST_SHOWN, k); cluster++) {
      table.row(
          "  " + cluster,
          Words.count(sizes.get(cluster), "curve")
              + (behaviours == null ? "" : inWords(behaviours.get(cluster)))
              + (topLabels == null ? "" : topLabels.get(cluster)));
    }
    if (k > MOST_SHOWN) {
      table.row("  others", "in sizes.csv");
    }
    table.row("inertia", Words.precise(inertia)).row("device", device);
    if (rounds != null && settled != null) {
      table.row("rounds", rounds + (settled ? "" : ", and not yet settled; raise --rounds"));
    }
  }
}
