package myrmex.learning.room;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import myrmex.learning.room.JobLog.Entry;
import org.jspecify.annotations.Nullable;

/**
 * What could be expected of a run when it was submitted, from the similar runs before it. Runs must
 * be asked about in order of submission.
 */
final class Expectations {
  /** A run's utilisation can be read off its servers after so long. */
  private static final double SETTLED_S = 900;

  /** Similar runs: those of one user, of one size, of both, or of one limit too. */
  private record Group(@Nullable String user, int size, double limitS) {
    /** From the widest to the narrowest, with sizes to a power of two. */
    static List<Group> bySize(Entry run) {
      int size = Integer.highestOneBit(run.cores());
      return List.of(
          new Group(null, size, 0), new Group(run.user(), 0, 0), new Group(run.user(), size, 0));
    }

    static List<Group> byRequest(Entry run) {
      List<Group> wider = bySize(run);
      double limitS = run.limitS() > 0 ? run.limitS() : -1;
      return List.of(
          wider.get(0), wider.get(1), wider.get(2), new Group(run.user(), run.cores(), limitS));
    }
  }

  /** An exponentially decaying mean. */
  private static final class RunningMean {
    private double sum;
    private double weight;

    void add(double value, double ownWeight, double decay) {
      sum = decay * sum + ownWeight * value;
      weight = decay * weight + ownWeight;
    }

    /** Shrunk toward the prior. */
    double mean(double prior, double priorWeight) {
      return (sum + priorWeight * prior) / (weight + priorWeight);
    }
  }

  /**
   * How one figure of a run is estimated.
   *
   * @param knownS when a run's own figure becomes known
   * @param decay with each new run of a group, the weights of its earlier runs are multiplied by
   *     this
   * @param priorWeight that of the next wider group's mean, or of the prior
   */
  private record Method(
      ToDoubleFunction<Entry> figure,
      ToDoubleFunction<Entry> weight,
      ToDoubleFunction<Entry> knownS,
      Function<Entry, List<Group>> groups,
      double decay,
      double prior,
      double priorWeight) {}

  private static final class Estimator {
    private final Method method;
    private final Deque<Entry> unknown;
    private final Map<Group, RunningMean> means = new HashMap<>();
    private final RunningMean all = new RunningMean();

    Estimator(List<Entry> runs, Method method) {
      this.method = method;
      this.unknown =
          new ArrayDeque<>(
              runs.stream().sorted(Comparator.comparingDouble(method.knownS())).toList());
    }

    double expected(Entry run) {
      while (!unknown.isEmpty()
          && method.knownS().applyAsDouble(unknown.getFirst()) < run.submitS()) {
        add(unknown.removeFirst());
      }
      double expected = all.mean(method.prior(), method.priorWeight());
      for (Group group : method.groups().apply(run)) {
        expected =
            means.getOrDefault(group, new RunningMean()).mean(expected, method.priorWeight());
      }
      return expected;
    }

    private void add(Entry known) {
      double figure = method.figure().applyAsDouble(known);
      double weight = method.weight().applyAsDouble(known);
      for (Group group : method.groups().apply(known)) {
        means
            .computeIfAbsent(group, unused -> new RunningMean())
            .add(figure, weight, method.decay());
      }
      all.add(figure, weight, 1);
    }
  }

  private final Estimator byEnded;
  private final Estimator byStarted;
  private final Estimator length;
  private final Estimator shareOfLimit;

  Expectations(List<Entry> runs) {
    ToDoubleFunction<Entry> seen = run -> Math.min(SETTLED_S, run.durationS());
    this.byEnded =
        new Estimator(
            runs,
            new Method(
                Entry::utilisation, Entry::durationS, Entry::endS, Group::bySize, 0.95, 0.5, 3600));
    this.byStarted =
        new Estimator(
            runs,
            new Method(
                Entry::utilisation,
                seen,
                run -> run.endS() - run.durationS() + seen.applyAsDouble(run),
                Group::byRequest,
                0.8,
                0.5,
                SETTLED_S));
    this.length =
        new Estimator(
            runs,
            new Method(Entry::durationS, run -> 1, Entry::endS, Group::byRequest, 0.9, 3600, 3));
    this.shareOfLimit =
        new Estimator(
            runs.stream().filter(run -> run.limitS() > 0).toList(),
            new Method(
                run -> Math.min(1, run.durationS() / run.limitS()),
                run -> 1,
                Entry::endS,
                Group::byRequest,
                0.9,
                0.5,
                3));
  }

  /** Its utilisation, by the runs that had ended. */
  double utilisationByEnded(Entry run) {
    return byEnded.expected(run);
  }

  /** The same, by those that had run for a quarter of an hour too. */
  double utilisationByStarted(Entry run) {
    return byStarted.expected(run);
  }

  /** Its length, as a share of its time limit if it has one. */
  double seconds(Entry run) {
    return run.limitS() > 0 ? run.limitS() * shareOfLimit.expected(run) : length.expected(run);
  }
}
