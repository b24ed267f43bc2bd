package myrmex.learning.cluster;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.Serializable;
import myrmex.core.Curve;

/** How curves become the vectors that k-means compares. A stored one is known by its keys. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({@JsonSubTypes.Type(Shaping.class), @JsonSubTypes.Type(Profiling.class)})
public sealed interface Embedding extends Serializable permits Shaping, Profiling {
  Basis basis();

  /** The length of a vector. */
  int points();

  /** The part of a curve that decides its vector. */
  Curve partOf(Curve curve);

  /** The vector of the first metric. */
  double[] vectorOf(Curve curve);
}
