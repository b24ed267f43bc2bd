package myrmex.queue.study;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import myrmex.core.task.TaskRunner;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;

/**
 * Finds the cores that hold a target, for several policies at once. Each round tries two sizes of
 * each, however many tasks can run, so that the answer does not depend on the machine.
 */
final class TargetSearch {
  private static final long UNLIMITED = ClusterSize.MOST_CORES;

  private record Quantile(double share) implements Trials.Measure<Double> {
    @Override
    public Double of(Scorer scorer, Trial trial, Replay replay, double[] waits) {
      return scorer.quantile(waits, share);
    }
  }

  private final Trials trials;
  private final Target target;
  private final double load;
  private final long least;

  /** The mean demand. Below it the queue only grows, and a replay is slow. */
  private final double demand;

  TargetSearch(Trials trials, Target target, double load) {
    this.trials = trials;
    this.target = target;
    this.load = load;
    List<LoggedJob> jobs = trials.scorer().jobs();
    long fits = UNLIMITED;
    for (long misses = 0; fits - misses > 1; ) {
      long middle = (misses + fits) / 2;
      if (trials.replayOn(middle, load).fitting().cardinality() == jobs.size()) {
        fits = middle;
      } else {
        misses = middle;
      }
    }
    least = fits;
    demand =
        load
            * jobs.stream().mapToDouble(job -> job.cores() * job.runS()).sum()
            / Math.max(1, jobs.get(jobs.size() - 1).submitS() - jobs.get(0).submitS());
  }

  /** In the order of the policies. The search begins at the site's own size. */
  Map<String, FewestCores> run(
      List<String> policies, long ownCores, TaskRunner runner, Consumer<String> progress)
      throws IOException, InterruptedException {
    Map<String, Bracket> brackets = new LinkedHashMap<>();
    policies.forEach(policy -> brackets.put(policy, new Bracket(Math.max(least, ownCores))));
    for (int round = 1; ; round++) {
      List<Trial> next =
          brackets.entrySet().stream()
              .flatMap(
                  own ->
                      own.getValue().next().mapToObj(size -> new Trial(size, own.getKey(), load)))
              .toList();
      if (next.isEmpty()) {
        Map<String, FewestCores> found = new LinkedHashMap<>();
        brackets.forEach((policy, bracket) -> found.put(policy, bracket.answer()));
        return found;
      }
      progress.accept("looking for the fewest cores, round " + round);
      Map<Trial, Double> waits = trials.run(next, new Quantile(target.quantile()), runner);
      brackets.forEach(
          (policy, bracket) ->
              waits.forEach(
                  (trial, waitS) -> {
                    if (trial.policy().equals(policy)) {
                      bracket.tried.put(trial.cores(), waitS);
                    }
                  }));
    }
  }

  /**
   * One policy's search: between the smallest size that held, and the next below that was tried.
   */
  private final class Bracket {
    private final TreeMap<Long, Double> tried = new TreeMap<>();
    private final long first;

    Bracket(long first) {
      this.first = first;
    }

    /** 0 if none has. */
    private long smallestThatHeld() {
      return tried.entrySet().stream()
          .filter(size -> size.getValue() <= target.waitS())
          .mapToLong(Map.Entry::getKey)
          .findFirst()
          .orElse(0);
    }

    LongStream next() {
      if (tried.isEmpty()) {
        return LongStream.of(first, UNLIMITED);
      }
      long held = smallestThatHeld();
      Long below = tried.lowerKey(held);
      long missed = below == null ? least - 1 : below;
      if (held - missed <= 1) {
        return LongStream.empty();
      }
      double to = held == UNLIMITED ? Math.min(UNLIMITED, 2.0 * missed + 2) : (double) held;
      double from =
          below == null ? Math.max((double) missed, Math.min(demand, 0.7 * to)) : (double) missed;
      return LongStream.of(1, 2)
          .map(third -> Math.round(from + (to - from) * third / 3))
          .map(size -> Math.max(missed + 1, Math.min(held - 1, size)));
    }

    FewestCores answer() {
      long held = smallestThatHeld();
      return new FewestCores(
          held == 0 ? null : held,
          tried.getOrDefault(held, tried.lastEntry().getValue()),
          tried.getOrDefault(held - 1, Double.NaN));
    }
  }
}
