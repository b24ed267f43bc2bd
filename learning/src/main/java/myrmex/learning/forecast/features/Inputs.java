package myrmex.learning.forecast.features;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.Curve;

/**
 * The inputs of a forecaster.
 *
 * @param metrics the one to forecast, and then any others, in the order of a curve's values
 * @param clock whether the times of the hour, the day and the week are inputs
 * @param labels which of {@link Curve#LABELS} are inputs
 * @param projections their metrics follow in a curve's values
 * @param peers whether the mean of the curve's {@link Peers} follows those
 */
public record Inputs(
    Design design,
    List<String> metrics,
    boolean clock,
    List<String> labels,
    List<Projection> projections,
    boolean peers)
    implements Serializable {
  public Inputs {
    // A model of format version 1 has no such key.
    projections = Objects.requireNonNullElse(projections, List.of());
  }

  /** The one to forecast. */
  public String metric() {
    return metrics.get(0);
  }

  /** The same but for what only the head of a network reads. */
  public Inputs with(List<Projection> otherProjections, boolean otherPeers) {
    return new Inputs(design, metrics, clock, labels, otherProjections, otherPeers);
  }

  /** The metrics that are read from a table: these, and then those of the projections. */
  public List<String> columns() {
    return Stream.concat(
            metrics.stream(), projections.stream().flatMap(known -> known.metrics().stream()))
        .toList();
  }
}
