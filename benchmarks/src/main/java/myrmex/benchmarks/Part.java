package myrmex.benchmarks;

import java.util.Locale;

/** The benchmarks, each of which has a marked place in {@code docs/benchmarks.md}. */
enum Part {
  MAIN_JOB,
  BRAUN;

  /** Returns Markdown. */
  String measure(Bench bench) throws Exception {
    return switch (this) {
      case MAIN_JOB -> MainJob.measure(bench);
      case BRAUN -> BraunInstances.measure(bench);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
