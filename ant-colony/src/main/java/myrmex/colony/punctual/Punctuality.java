package myrmex.colony.punctual;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.colony.Goal;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.heuristic.ListScheduling;

/** Tasks' own deadlines as a second objective. It proves nothing, and its work is limited. */
public final class Punctuality {
  private final Workload workload;
  private final Problem problem;
  private final Goal goal;
  private final double highest;
  private Timeline best;
  private int late;

  private Punctuality(Workload workload, Goal goal, Timeline timeline) {
    this.workload = workload;
    this.goal = goal;
    problem = workload.problem();
    highest = Deadlines.latest(goal.value(workload, timeline));
    best = timeline;
    late = lateTasks(workload, timeline);
  }

  /**
   * A timeline with no more late tasks than this valid one. It meets the goal's deadline, and its
   * value of the goal is no higher, but for the rounding that {@link Deadlines} allows.
   */
  public static Timeline improve(Workload workload, Goal goal, Timeline timeline, long seed) {
    return lateTasks(workload, timeline) == 0
        ? timeline
        : new Punctuality(workload, goal, timeline).run(seed);
  }

  /** How many tasks end after their own deadlines. */
  public static int lateTasks(Workload workload, Timeline timeline) {
    return (int)
        IntStream.range(0, workload.tasks())
            .filter(
                task ->
                    Deadlines.isLate(
                        timeline.end(workload, task), workload.problem().deadline(task)))
            .count();
  }

  private Timeline run(long seed) {
    double[] times = ListScheduling.shortestTimes(workload);
    int[] hopeful = hopeful(times);
    offer(twinsByDeadline());
    if (late > 0 && hopeful.length > 0) {
      offer(ListScheduling.byPriority(workload, deadlinesFirst(hopeful, times)));
    }
    if (late > 0 && hopeful.length > 0) {
      Draft draft = new Draft(workload, goal, best, highest);
      new Repair(workload, draft, seed).run(hopeful);
      offer(draft.timeline());
      offer(twinsByDeadline());
    }
    return best;
  }

  private void offer(Timeline timeline) {
    int nowLate = lateTasks(workload, timeline);
    if (nowLate < late
        && goal.value(workload, timeline) <= highest
        && !Deadlines.isLate(timeline.makespan(workload), goal.deadline())) {
      best = timeline;
      late = nowLate;
    }
  }

  /** The tasks with deadlines that they would meet on empty machines. */
  private int[] hopeful(double[] times) {
    double[] ends = new double[times.length];
    for (int task : workload.order()) {
      double ready =
          Arrays.stream(workload.parents(task)).mapToDouble(p -> ends[p]).max().orElse(0);
      ends[task] = Math.max(ready, workload.release(task)) + times[task];
    }
    return IntStream.range(0, times.length)
        .filter(task -> Double.isFinite(problem.deadline(task)))
        .filter(task -> !Deadlines.isLate(ends[task], problem.deadline(task)))
        .toArray();
  }

  /** The tasks that a deadline hangs on come first, the soonest due before the others. */
  private double[] deadlinesFirst(int[] hopeful, double[] times) {
    double[] due = new double[times.length];
    Arrays.fill(due, Double.POSITIVE_INFINITY);
    Arrays.stream(hopeful).forEach(task -> due[task] = problem.deadline(task));
    int[] order = workload.order();
    for (int place = order.length - 1; place >= 0; place--) {
      int task = order[place];
      for (int parent : workload.parents(task)) {
        due[parent] = Math.min(due[parent], due[task] - times[task]);
      }
    }
    double[] priority = best.starts();
    int[] byDue = Indices.sortedBy(due.length, task -> due[task]);
    for (int place = 0; place < due.length && Double.isFinite(due[byDue[place]]); place++) {
      priority[byDue[place]] = place - due.length;
    }
    return priority;
  }

  /**
   * Tasks that differ only in their deadlines can trade places at will. By rising deadline, each
   * takes the soonest place that is left if that is in time, which makes the fewest late.
   */
  private Timeline twinsByDeadline() {
    Map<List<Number>, IntArrayList> twins = new LinkedHashMap<>();
    for (int task : Indices.sortedBy(workload.tasks(), problem::deadline)) {
      if (workload.parents(task).length + workload.children(task).length == 0) {
        List<Number> key =
            List.of(
                workload.requests().cpu(task, 0),
                workload.requests().memory(task, 0),
                workload.release(task),
                problem.timeOnType(task, problem.fastestType(task)));
        IntArrayList group = twins.get(key);
        if (group == null && Double.isFinite(problem.deadline(task))) {
          twins.put(key, IntArrayList.of(task));
        } else if (group != null && areTwins(task, group.getInt(0))) {
          group.add(task);
        }
      }
    }
    int[] machineOf = best.assignment();
    double[] start = best.starts();
    for (IntArrayList group : twins.values()) {
      int[] places = group.toIntArray();
      IntArrays.mergeSort(
          places, (a, b) -> Double.compare(best.end(workload, a), best.end(workload, b)));
      int first = 0;
      int last = places.length - 1;
      for (int task : group) {
        boolean inTime =
            !Deadlines.isLate(best.end(workload, places[first]), problem.deadline(task));
        int place = inTime ? places[first++] : places[last--];
        machineOf[task] = best.machineOf(place);
        start[task] = best.start(place);
      }
    }
    return new Timeline(machineOf, start);
  }

  private boolean areTwins(int task, int other) {
    return workload.requests().takesWholeMachine(task)
            == workload.requests().takesWholeMachine(other)
        && IntStream.range(0, problem.types())
            .allMatch(type -> problem.timeOnType(task, type) == problem.timeOnType(other, type));
  }
}
