package myrmex.colony.shared;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.Requests;
import myrmex.colony.Workload;
import myrmex.colony.lp.TimeGrid;
import myrmex.colony.timeline.Bound;

/** The highest of the bounds on the makespan of independent tasks. */
final class MakespanBound {
  /** Covers the rounding of a sum of times. */
  private static final double SAFETY = 1e-11;

  private static final int MOST_RETRIES = 2;

  /** Counting looks at so many lengths of each size. */
  private static final int LENGTHS = 16;

  private static final int MOST_COUNTED_TYPES = 64;
  private static final int BISECTIONS = 50;

  private MakespanBound() {}

  /** The unit that every makespan is a multiple of, where tasks start as soon as they can. */
  static TimeGrid gridOf(Span span) {
    Workload workload = span.workload;
    boolean fromZero =
        !workload.hasReleaseTimes()
            && IntStream.range(0, workload.machines())
                .allMatch(vm -> workload.opens(vm) == 0 || workload.opens(vm) > span.end);
    return fromZero ? TimeGrid.of(span.problem, span.end) : TimeGrid.NONE;
  }

  static Bound of(FillingProgramme prices, TimeGrid grid) {
    Span span = prices.programme.span;
    Bound longest = longestTask(span);
    Bound bound = longest.max(prices.bound()).max(byCounting(span, prices.programme.sizes));
    // A shorter timeline has fewer types for its long tasks, and so a higher bound.
    for (int retry = 0; retry < MOST_RETRIES; retry++) {
      double cap = bound.value() + (span.end - bound.value()) / 8;
      if (!losesTypes(span, cap)) {
        break;
      }
      Bound capped =
          FillingProgramme.shortest(
                  span.workload, cap, prices.bound().source() == LowerBound.Source.FILLINGS)
              .bound();
      bound = bound.max(capped);
      if (capped.value() < cap) {
        break;
      }
    }
    double rounded = grid.roundUp(bound.value() * (1 - SAFETY));
    return longest.max(new Bound(Math.min(span.end, rounded), bound.source()));
  }

  private static Bound longestTask(Span span) {
    double longest = 0;
    for (int task = 0; task < span.workload.tasks(); task++) {
      double soonest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < span.problem.types(); type++) {
        soonest = Math.min(soonest, span.soonestEnd(task, type));
      }
      longest = Math.max(longest, soonest);
    }
    return new Bound(longest, LowerBound.Source.LONGEST_TASK);
  }

  private static boolean losesTypes(Span span, double cap) {
    for (int task = 0; task < span.workload.tasks(); task++) {
      for (int type = 0; type < span.problem.types(); type++) {
        double soonest = span.soonestEnd(task, type);
        if (soonest > cap && soonest <= span.end) {
          return true;
        }
      }
    }
    return false;
  }

  /** A VM runs only so many tasks of a size side by side, and only so many one after another. */
  private static Bound byCounting(Span span, Sizes sizes) {
    double highest = 0;
    if (span.problem.types() <= MOST_COUNTED_TYPES) {
      SizeTable table = new SizeTable(span, sizes);
      for (int size = 0; size < sizes.count(); size++) {
        double[] work =
            Arrays.stream(sizes.members[size])
                .mapToDouble(task -> sizes.work[task])
                .sorted()
                .toArray();
        for (int i = 0; i < work.length; i += work.length / LENGTHS + 1) {
          if (work[i] > 0) {
            highest = Math.max(highest, timeFor(span, table, size, work.length - i, work[i]));
          }
        }
      }
    }
    return new Bound(highest, LowerBound.Source.FILLINGS);
  }

  /** A time that is too short for so many tasks of a size, each of at least this work. */
  private static double timeFor(Span span, SizeTable table, int size, int count, double work) {
    Requests requests = span.workload.requests();
    double[] lanes = new double[span.problem.types()];
    for (int type = 0; type < lanes.length; type++) {
      double byCpu = Math.floor((double) requests.cpuOfType(type) / table.leastCpu[type][size]);
      double byMemory =
          Math.floor((double) requests.memoryOfType(type) / table.leastMemory[type][size]);
      lanes[type] = span.machines[type] * Math.min(count, Math.min(byCpu, byMemory));
    }
    double low = 0;
    double high = span.end;
    for (int step = 0; step < BISECTIONS; step++) {
      double time = (low + high) / 2;
      double done = 0;
      for (int type = 0; type < lanes.length; type++) {
        done += lanes[type] * Math.floor(time * table.speed[type][size] / work);
      }
      if (done < count) {
        low = time;
      } else {
        high = time;
      }
    }
    return low;
  }
}
