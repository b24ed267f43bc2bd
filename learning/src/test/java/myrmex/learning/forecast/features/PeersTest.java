package myrmex.learning.forecast.features;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import myrmex.core.Curve;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;

class PeersTest {
  private static Curve curve(String group, int seed) {
    Curve plain = Curve.of("c" + seed, 300, new Random(seed).doubles(200).toArray());
    return new Curve(
        plain.name(), plain.kind(), Map.of("group", group), 300, plain.times(), plain.values());
  }

  /** The mean of the first curve's peers, with all in one cluster. */
  private static double[] peersOf(Curve... curves) {
    Map<Peers.Block, double[]> sums = new HashMap<>();
    for (Curve curve : List.of(curves)) {
      Peers.tally(curve, 0, (block, figures) -> sums.merge(block, figures, MathArrays::ebeAdd));
    }
    Peers peers = new Peers();
    sums.forEach(peers::take);
    return peers.addedTo(curves[0], 0).values()[1];
  }

  @Test
  void theyAreTheOthersOfTheGroupOrElseOfTheCluster() {
    double[] ofSecond = peersOf(curve("a", 1), curve("a", 2));

    assertThat(peersOf(curve("a", 9), curve("a", 2), curve("b", 3))).isEqualTo(ofSecond);
    assertThat(peersOf(curve("alone", 1), curve("a", 2))).isEqualTo(ofSecond);
    assertThat(peersOf(curve("a", 1), curve("a", 3))).isNotEqualTo(ofSecond);
    assertThat(Arrays.stream(peersOf(curve("a", 1)))).allMatch(mean -> mean.isNaN());
  }

  @Test
  void aPeersLaterValuesChangeNothingEarlier() {
    Curve changed = curve("a", 2);
    Arrays.fill(changed.values()[0], 150, 200, 7);

    assertThat(
            Arrays.mismatch(peersOf(curve("a", 1), changed), peersOf(curve("a", 1), curve("a", 2))))
        .isEqualTo(150);
  }
}
