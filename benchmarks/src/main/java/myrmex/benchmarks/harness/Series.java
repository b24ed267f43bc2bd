package myrmex.benchmarks.harness;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.TypedNumber;

/**
 * One method's runs on some instances.
 *
 * @param bySeed for each seed, a run for each instance
 */
public record Series(Method method, List<Instance> instances, List<List<Trial>> bySeed) {
  /** The method, with its budget if it has one. */
  public String label() {
    double seconds = bySeed.get(0).get(0).key().budgetSeconds();
    return method.label() + (seconds == 0 ? "" : ", " + TypedNumber.format(seconds) + " s");
  }

  public Stream<Trial> trials() {
    return bySeed.stream().flatMap(List::stream);
  }

  /** A run for each seed. */
  public Stream<Trial> on(Instance instance) {
    int index = instances.indexOf(instance);
    return bySeed.stream().map(trials -> trials.get(index));
  }

  /** The same runs, on only some of the instances. */
  public Series restrictedTo(List<? extends Instance> some) {
    return new Series(
        method,
        List.copyOf(some),
        bySeed.stream()
            .map(trials -> some.stream().map(one -> trials.get(instances.indexOf(one))).toList())
            .toList());
  }

  /** For each seed, the mean gap to the listed bounds; infinite if a run found no schedule. */
  public double[] meanGaps() {
    return meanGaps(Series::listedBound, Trial::finalMakespan);
  }

  /** Likewise, to these bounds. */
  public double[] meanGaps(ToDoubleFunction<Instance> bound) {
    return meanGaps(bound, Trial::finalMakespan);
  }

  /** The mean gap to the listed bounds at this time; infinite until each run has a schedule. */
  public double meanGapAt(double seconds) {
    return Table.mean(meanGaps(Series::listedBound, trial -> trial.makespanAt(seconds)));
  }

  private double[] meanGaps(ToDoubleFunction<Instance> bound, ToDoubleFunction<Trial> makespan) {
    double[] bounds = instances.stream().mapToDouble(bound).toArray();
    return bySeed.stream()
        .mapToDouble(
            trials ->
                IntStream.range(0, bounds.length)
                    .mapToDouble(i -> makespan.applyAsDouble(trials.get(i)) / bounds[i] - 1)
                    .average()
                    .orElseThrow())
        .toArray();
  }

  private static double listedBound(Instance instance) {
    return instance.listedBound().orElseThrow();
  }

  /** A table's cell: the mean gap of each run to its own bound, over the runs that have both. */
  public String reportedGap() {
    double[] gaps = trials().mapToDouble(Trial::reportedGap).filter(Double::isFinite).toArray();
    if (gaps.length == 0) {
      return "none";
    }
    String mean = Table.percent(Table.mean(gaps));
    long missing = trials().count() - gaps.length;
    return missing == 0 ? mean : mean + "; none in " + missing + " of " + trials().count();
  }

  /** A table's cell: how many runs proved their schedule optimal. */
  public String proven() {
    return Table.share(trials().filter(Trial::isProven).count(), trials().count());
  }

  public double meanSeconds() {
    return trials().mapToDouble(Trial::seconds).average().orElseThrow();
  }
}
