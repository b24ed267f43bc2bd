package myrmex.grid.qos;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import myrmex.core.event.RandomStream;

/** Which of the resources that meet a request is asked first. */
enum SelectionPolicy {
  ENTROPY,
  ENTROPY_ALL_GRADES,
  BEST_MEAN,
  LOWEST_VARIANCE,
  RANDOM;

  /**
   * The resources that meet the SLA, the preferred first. One that is steadily bad is not among
   * them.
   */
  int[] candidates(List<LevelStatistics> observed, double sla, RandomStream random) {
    int[] meeting =
        Arrays.stream(random.permutation(observed.size()))
            .filter(resource -> observed.get(resource).meets(sla))
            .toArray();
    Comparator<LevelStatistics> byMean =
        Comparator.comparingDouble(statistics -> -statistics.mean());
    Comparator<LevelStatistics> preference =
        switch (this) {
          case ENTROPY ->
              Comparator.<LevelStatistics>comparingDouble(statistics -> statistics.entropyUpTo(sla))
                  .thenComparingDouble(LevelStatistics::entropy)
                  .thenComparing(byMean);
          case ENTROPY_ALL_GRADES ->
              Comparator.comparingDouble(LevelStatistics::entropy).thenComparing(byMean);
          case BEST_MEAN -> byMean;
          case LOWEST_VARIANCE ->
              Comparator.comparingDouble(LevelStatistics::variance).thenComparing(byMean);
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
