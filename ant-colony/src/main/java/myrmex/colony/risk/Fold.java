package myrmex.colony.risk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * A history cut in two, for some of its series. Its plans are for identical hosts, without rules.
 *
 * @param series their numbers in the whole history
 */
record Fold(int[] series, History earlier, History later, double[] capacity, long seed) {
  private static final int MOST_SERIES = 2000;
  private static final int STEPS_PER_SERIES = 60;

  /** Plans with up to so many times more or less than the target's risk are replayed. */
  private static final int SPAN = 6;

  /**
   * How the plans near a target fared. Each counts in units of its own risk, or of the target if
   * that is more, so that the riskiest does not drown the others.
   */
  record Outcome(Calibration.Replay replay, double modelled, double replayed) {}

  /** Of the series that had run for half of the earlier part, and that fit such a host. */
  static Optional<Fold> at(
      History all, int cut, int end, IntPredicate wanted, double[] capacity, long seed) {
    List<Integer> fit =
        IntStream.range(0, all.series())
            .filter(one -> all.firstSteps()[one] <= cut / 2 && wanted.test(one))
            .filter(
                one ->
                    IntStream.range(0, capacity.length)
                        .allMatch(metric -> all.mean(one, metric) <= capacity[metric]))
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(fit, new Random(seed));
    int[] series = fit.stream().limit(MOST_SERIES).mapToInt(Integer::intValue).sorted().toArray();
    return series.length == 0
        ? Optional.empty()
        : Optional.of(
            new Fold(series, all.part(series, 0, cut), all.part(series, cut, end), capacity, seed));
  }

  LoadModel model(List<LevelForecast> levels) {
    return LoadModel.of(
        LevelForecast.apply(levels, earlier, later.lastTime() - earlier.lastTime()),
        capacity,
        seed);
  }

  /** The fewest hosts on which these loads hold. */
  int hostsFor(Scenarios loads, double target) {
    return search(loads, target).cheapest(spread(loads)).hosts();
  }

  /**
   * Makes plans near a target, and replays them.
   *
   * @param weights by which the model's risk is compared with the replay
   */
  Outcome replay(Scenarios loads, double[] weights, History truth, double target) {
    HostSearch search = search(loads, target);
    Candidate chosen = search.cheapest(spread(loads));
    List<Candidate> plans =
        search.around(chosen).stream()
            .filter(
                candidate ->
                    candidate.cost() == chosen.cost()
                        || (candidate.risk() < SPAN * target && candidate.risk() > target / SPAN))
            .toList();
    Scenarios weighted = loads.withWeights(weights);
    double[] modelled = meanOverHosts(plans, members -> weighted.riskOf(members, capacity));
    double[] replayed = meanOverHosts(plans, members -> truth.overloadOf(members, capacity));
    double[] units = Arrays.stream(modelled).map(risk -> Math.max(risk, target)).toArray();
    return new Outcome(
        new Calibration.Replay(
            earlier.steps(),
            later.steps(),
            plans.size(),
            StatUtils.mean(modelled),
            StatUtils.mean(replayed)),
        StatUtils.mean(MathArrays.ebeDivide(modelled, units)),
        StatUtils.mean(MathArrays.ebeDivide(replayed, units)));
  }

  private static double[] meanOverHosts(List<Candidate> plans, ToDoubleFunction<int[]> ofHost) {
    return plans.stream()
        .mapToDouble(
            plan ->
                Rows.byHost(plan.hostOf()).values().stream()
                    .mapToDouble(ofHost)
                    .average()
                    .orElseThrow())
        .toArray();
  }

  private HostSearch search(Scenarios loads, double target) {
    return new HostSearch(
        new RiskProblem(loads, Estate.identical(capacity), Rules.NONE, null, target, 1),
        (long) STEPS_PER_SERIES * Math.max(200, series.length),
        seed,
        () -> false);
  }

  /** At random, over the hosts that the mean load fills. */
  private int[] spread(Scenarios loads) {
    double hosts = 1;
    for (int metric = 0; metric < capacity.length; metric++) {
      double sum = 0;
      for (int one = 0; one < series.length; one++) {
        sum += loads.meanOf(one, metric);
      }
      hosts = capacity[metric] == 0 ? hosts : Math.max(hosts, sum / capacity[metric]);
    }
    return new SplittableRandom(seed)
        .ints(series.length, 0, (int) Math.min(series.length, Math.ceil(hosts)))
        .toArray();
  }
}
