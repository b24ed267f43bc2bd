package myrmex.grid.qos;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import myrmex.grid.sim.Draws;

/** Which of the resources that meet a request is asked first. */
enum Selection {
  ENTROPY,
  ENTROPY_ALL_GRADES,
  BEST_MEAN,
  LOWEST_VARIANCE,
  RANDOM;

  /**
   * The resources that meet the SLA, the preferred first. One that is steadily bad is not among
   * them.
   */
  int[] candidates(List<Quality> observed, double sla, Draws draws) {
    int[] meeting =
        Arrays.stream(draws.shuffled(observed.size()))
            .filter(resource -> observed.get(resource).meets(sla))
            .toArray();
    Comparator<Quality> byMean = Comparator.comparingDouble(quality -> -quality.mean());
    Comparator<Quality> preference =
        switch (this) {
          case ENTROPY ->
              Comparator.<Quality>comparingDouble(quality -> quality.entropyUpTo(sla))
                  .thenComparingDouble(Quality::entropy)
                  .thenComparing(byMean);
          case ENTROPY_ALL_GRADES ->
              Comparator.comparingDouble(Quality::entropy).thenComparing(byMean);
          case BEST_MEAN -> byMean;
          case LOWEST_VARIANCE ->
              Comparator.comparingDouble(Quality::variance).thenComparing(byMean);
          case RANDOM -> Comparator.comparingInt(unused -> 0);
        };
    IntArrays.stableSort(
        meeting, (one, other) -> preference.compare(observed.get(one), observed.get(other)));
    return meeting;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
