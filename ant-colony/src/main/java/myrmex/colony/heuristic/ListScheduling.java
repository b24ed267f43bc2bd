package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.Algorithm;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.timeline.TimelineBuilder;

/**
 * The list heuristics on a {@link Workload}. The next task is one whose parents are placed, and it
 * goes into the gap in which it ends soonest. That takes quadratic time, so on a large workload
 * MCT, longest-first and Min-min give their order to a {@link Dispatcher}.
 */
public final class ListScheduling {
  /** Caps tasks × (tasks + machines) where each task in turn looks at every gap. */
  private static final double MOST_GAPS = 5e7;

  /** Caps tasks² × machines where every open task is looked at in every step. */
  private static final double MOST_LOOKS = 4e9;

  /** Likewise for Min-min, which every run computes. */
  private static final double MOST_MIN_MIN_LOOKS = 2e7;

  /** A step costs this many looks for each task, however few machines there are. */
  private static final int LEAST_LOOKS = 10;

  private ListScheduling() {}

  /** The timeline of a baseline that does not search. */
  public static Timeline of(Workload workload, Algorithm algorithm) {
    return switch (algorithm) {
      case ROUND_ROBIN -> roundRobin(workload);
      case MCT -> byPriority(workload, releases(workload));
      case LONGEST_FIRST ->
          byPriority(workload, Arrays.stream(shortestTimes(workload)).map(t -> -t).toArray());
      case MIN_MIN ->
          workload.tasks() <= mostTasks(workload, MOST_MIN_MIN_LOOKS)
              ? CompletionTable.schedule(workload, (soonest, second) -> -soonest)
              : Dispatcher.schedule(workload, shortestTimes(workload));
      case MAX_MIN -> quadratic(workload, algorithm, (soonest, second) -> soonest);
      case SUFFERAGE -> quadratic(workload, algorithm, (soonest, second) -> second - soonest);
      case COLONY, LOCAL_SEARCH, ACS, HEFT ->
          throw new IllegalArgumentException(algorithm + " is not one of these heuristics");
    };
  }

  /** The tasks by rising priority and then by number, each where it ends soonest. */
  public static Timeline byPriority(Workload workload, double[] priority) {
    if ((double) workload.tasks() * (workload.tasks() + workload.machines()) > MOST_GAPS) {
      return Dispatcher.schedule(workload, priority);
    }
    TimelineBuilder builder = new TimelineBuilder(workload);
    for (int task : parentsFirst(workload, priority)) {
      int best = -1;
      double bestStart = 0;
      double soonest = Double.POSITIVE_INFINITY;
      for (int machine = 0; machine < workload.machines(); machine++) {
        double start = builder.earliest(task, machine);
        double end = start + workload.time(task, machine);
        if (best < 0 || end < soonest) {
          best = machine;
          bestStart = start;
          soonest = end;
        }
      }
      builder.place(task, best, bestStart);
    }
    return builder.build();
  }

  /** Each task's time on its fastest machine. */
  public static double[] shortestTimes(Workload workload) {
    Problem problem = workload.problem();
    return IntStream.range(0, problem.tasks())
        .mapToDouble(task -> problem.timeOnType(task, problem.fastestType(task)))
        .toArray();
  }

  public static double[] releases(Workload workload) {
    return IntStream.range(0, workload.tasks()).mapToDouble(workload::release).toArray();
  }

  /** The order in which the next task is the least of those whose parents have come. */
  public static int[] parentsFirst(Workload workload, double[] priority) {
    IntHeapPriorityQueue ready =
        new IntHeapPriorityQueue(
            (a, b) ->
                priority[a] == priority[b]
                    ? Integer.compare(a, b)
                    : Double.compare(priority[a], priority[b]));
    int[] parentsLeft = new int[workload.tasks()];
    for (int task = 0; task < parentsLeft.length; task++) {
      parentsLeft[task] = workload.parents(task).length;
      if (parentsLeft[task] == 0) {
        ready.enqueue(task);
      }
    }
    int[] order = new int[parentsLeft.length];
    for (int place = 0; place < order.length; place++) {
      order[place] = ready.dequeueInt();
      for (int child : workload.children(order[place])) {
        if (--parentsLeft[child] == 0) {
          ready.enqueue(child);
        }
      }
    }
    return order;
  }

  /** A machine starts its tasks in the order in which it got them, each as soon as it has room. */
  private static Timeline roundRobin(Workload workload) {
    TimelineBuilder builder = new TimelineBuilder(workload);
    double[] lastStart = new double[workload.machines()];
    int machine = -1;
    for (int task : parentsFirst(workload, releases(workload))) {
      double start = Double.POSITIVE_INFINITY;
      for (int tried = 0; tried < lastStart.length && Double.isInfinite(start); tried++) {
        machine = (machine + 1) % lastStart.length;
        start = builder.earliestFrom(task, machine, lastStart[machine]);
      }
      builder.place(task, machine, start);
      lastStart[machine] = start;
    }
    return builder.build();
  }

  private static long mostTasks(Workload workload, double looks) {
    return (long) Math.sqrt(looks / Math.max(LEAST_LOOKS, workload.machines()));
  }

  private static Timeline quadratic(
      Workload workload, Algorithm name, CompletionTable.Urgency urgency) {
    long mostTasks = mostTasks(workload, MOST_LOOKS);
    if (workload.tasks() > mostTasks) {
      throw Heuristics.tooMany(name, mostTasks, workload.tasks());
    }
    return CompletionTable.schedule(workload, urgency);
  }
}
