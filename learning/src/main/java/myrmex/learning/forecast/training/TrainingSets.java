package myrmex.learning.forecast.training;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.features.Peers;

/** The training sets, by name. A cluster without a curve to train on has none. */
public interface TrainingSets {
  boolean has(String name) throws IOException;

  /** Curves as {@link #piecesOf} gives them. */
  List<Curve> load(String name) throws IOException;

  /** The metrics of their curves. No metric of a table starts with an at sign. */
  static List<String> metricsOf(Inputs inputs) {
    Stream<String> added =
        inputs.peers() ? Stream.of(Peers.METRIC, "@cluster") : Stream.of("@cluster");
    return Stream.concat(inputs.columns().stream(), added).toList();
  }

  /** The pieces of a curve without its test part, with its cluster as their last metric. */
  static List<Curve> piecesOf(CurveSplitter.Split known) {
    double[] cluster = new double[known.curve().size()];
    Arrays.fill(cluster, known.cluster());
    return new CurveSplitter.Split(known.curve().with(cluster), known.known(), known.cluster())
        .pieces();
  }

  static int clusterOf(Curve piece) {
    return (int) piece.values()[piece.values().length - 1][0];
  }
}
