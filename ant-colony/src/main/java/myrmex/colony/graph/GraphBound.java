package myrmex.colony.graph;

import java.util.Arrays;
import java.util.List;
import myrmex.colony.Indices;
import myrmex.colony.LowerBound;
import myrmex.colony.timeline.Bound;

/** Lower bounds on the makespan, from the tasks' heads and tails and from the work between them. */
final class GraphBound {
  /** About how many steps each of the bounds over sets of tasks may take. */
  private static final double EFFORT = 2e6;

  private final TaskGraph graph;
  private final Heads heads;
  private final Heads tails;

  private GraphBound(TaskGraph graph, List<Work> resources, boolean ancestors) {
    this.graph = graph;
    heads = new Heads(graph, resources, ancestors);
    tails = new Heads(graph.reversed, resources, ancestors);
  }

  /** The highest of them. It is the known makespan if that meets it. */
  static Bound of(TaskGraph graph, double known, Rounding rounding) {
    List<Work> resources = Work.of(graph, known);
    double path = rounding.proven(new GraphBound(graph, resources, false).longestPath());
    if (rounding.meets(known, path)) {
      return new Bound(known, LowerBound.Source.CRITICAL_PATH);
    }
    GraphBound crowded = new GraphBound(graph, resources, true);
    double most = Math.max(crowded.longestPath(), crowded.longestTasks());
    for (Work resource : resources) {
      most = Math.max(most, crowded.workBetween(resource));
    }
    double work = rounding.proven(most);
    return new Bound(path, LowerBound.Source.CRITICAL_PATH)
        .max(new Bound(rounding.meets(known, work) ? known : work, LowerBound.Source.WORK));
  }

  /** Head + time + tail, for the task with the most, on the group where it has the least. */
  private double longestPath() {
    int[][] members = graph.machines.members;
    double longest = 0;
    for (int task = 0; task < graph.tasks; task++) {
      double least = Double.POSITIVE_INFINITY;
      for (int group = 0; group < members.length; group++) {
        double end = heads.of(task, group) + graph.time(task, members[group][0]);
        least = Math.min(least, end + tails.of(task, group));
      }
      longest = Math.max(longest, least);
    }
    return longest;
  }

  /** The tasks with a head of at least h and a tail of at least q do their work in between. */
  private double workBetween(Work work) {
    int[] latestFirst = Indices.sortedBy(graph.tasks, task -> -heads.of(task));
    double[] levels =
        Arrays.stream(latestFirst).mapToDouble(tails::of).sorted().distinct().toArray();
    int stride = (int) (1 + (double) levels.length * graph.tasks / EFFORT);
    double most = 0;
    for (int level = 0; level < levels.length; level += stride) {
      double sum = 0;
      double head = 0;
      for (int task : latestFirst) {
        if (tails.of(task) >= levels[level]) {
          sum += work.of(task);
          head = heads.of(task);
          most = Math.max(most, head + work.span(sum) + levels[level]);
        }
      }
      most = Math.max(most, work.end(head, sum) + levels[level]);
    }
    return most;
  }

  /**
   * The k longest tasks that take a whole machine need k turns. A machine's j-th turn cannot end
   * the schedule before their least head + j × their least time + their least tail.
   */
  private double longestTasks() {
    int[][] members = graph.machines.members;
    double[] mean = Heft.meanTimes(graph);
    int[] longest =
        Arrays.stream(Indices.sortedBy(graph.tasks, task -> -mean[task]))
            .filter(task -> !graph.shares || graph.requests.takesWholeMachine(task))
            .limit((long) Math.sqrt(EFFORT / members.length))
            .toArray();
    double[] head = new double[members.length];
    Arrays.fill(head, Double.POSITIVE_INFINITY);
    double[] time = head.clone();
    double[] tail = head.clone();
    double most = 0;
    for (int k = 0; k < longest.length; k++) {
      for (int group = 0; group < members.length; group++) {
        head[group] = Math.min(head[group], heads.of(longest[k], group));
        time[group] = Math.min(time[group], graph.time(longest[k], members[group][0]));
        tail[group] = Math.min(tail[group], tails.of(longest[k], group));
      }
      most = Math.max(most, endOfTurns(k + 1, head, time, tail));
    }
    return most;
  }

  private double endOfTurns(int needed, double[] head, double[] time, double[] tail) {
    int[] turns = new int[head.length];
    double end = 0;
    for (int found = 0; found < needed; ) {
      int next = 0;
      end = Double.POSITIVE_INFINITY;
      for (int group = 0; group < turns.length; group++) {
        double own = head[group] + (turns[group] + 1) * time[group] + tail[group];
        if (own < end) {
          end = own;
          next = group;
        }
      }
      turns[next]++;
      found += graph.machines.members[next].length;
    }
    return end;
  }
}
