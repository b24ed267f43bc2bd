package myrmex.benchmarks.schedule;

import java.util.List;
import java.util.stream.DoubleStream;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Trial;

/** The lower bounds that several methods proved on the same instances, held against each other. */
record Bounds(List<Series> methods) {
  /** The listed bound if there is one, and otherwise the best that any run proved. */
  double of(Instance instance) {
    return instance.listedBound().orElseGet(() -> bestProven(instance));
  }

  private double bestProven(Instance instance) {
    return methods.stream()
        .flatMap(series -> series.on(instance))
        .filter(trial -> !isRefuted(trial, instance))
        .mapToDouble(Trial::bound)
        .max()
        .orElseThrow();
  }

  /** Whether the run's bound is above a makespan that is known to be possible. */
  boolean isRefuted(Trial trial, Instance instance) {
    return trial.bound() > shortest(instance) * (1 + Trial.ROUNDING);
  }

  private double shortest(Instance instance) {
    DoubleStream found =
        methods.stream().flatMap(series -> series.on(instance)).mapToDouble(Trial::finalMakespan);
    return DoubleStream.concat(
            found,
            instance instanceof KnownOptimum known
                ? DoubleStream.of(known.optimum())
                : DoubleStream.empty())
        .min()
        .orElseThrow();
  }

  /**
   * Markdown that names each false bound of a solver; empty if there is none.
   *
   * @throws IllegalStateException if a bound of Myrmex is false, or a makespan is under a listed
   *     bound
   */
  String check() {
    StringBuilder notes = new StringBuilder();
    for (Series series : methods) {
      for (Instance instance : series.instances()) {
        for (Trial trial : series.on(instance).toList()) {
          String run = series.method().label() + " on " + instance.label();
          double listed = instance.listedBound().orElse(0);
          if (trial.finalMakespan() < listed * (1 - Trial.ROUNDING)) {
            throw new IllegalStateException(
                "%s has a makespan of %s, under the listed bound of %s"
                    .formatted(run, trial.finalMakespan(), listed));
          }
          if (isRefuted(trial, instance)) {
            String fault =
                "%s claims a bound of %s, but a makespan of %s is possible."
                    .formatted(run, trial.bound(), shortest(instance));
            if (series.method() instanceof MyrmexMethod) {
              throw new IllegalStateException(fault);
            }
            notes.append("\n**A false bound:** ").append(fault).append('\n');
          }
        }
      }
    }
    return notes.toString();
  }
}
