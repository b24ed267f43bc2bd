package myrmex.colony.deadline;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.Problem;

/**
 * The order in which one machine runs its tasks, by Moore and Hodgson's rule, which makes the
 * fewest of them late.
 *
 * @param onTime by rising deadline; they run first
 * @param late by rising deadline; they run next
 * @param noDeadline the tasks without a deadline, which run last
 */
public record Sequence(int[] onTime, int[] late, int[] noDeadline) {
  public static Sequence of(Problem problem, int machine, int[] tasks) {
    IntArrayList withDeadline = new IntArrayList();
    IntArrayList noDeadline = new IntArrayList();
    for (int task : tasks) {
      (Double.isFinite(problem.deadline(task)) ? withDeadline : noDeadline).add(task);
    }
    int[] due = withDeadline.toIntArray();
    int[] order = Indices.sortedBy(due.length, i -> problem.deadline(due[i]));
    IntHeapPriorityQueue longestFirst =
        new IntHeapPriorityQueue(
            (a, b) -> Double.compare(problem.time(due[b], machine), problem.time(due[a], machine)));
    boolean[] dropped = new boolean[due.length];
    double end = 0;
    for (int i : order) {
      longestFirst.enqueue(i);
      end += problem.time(due[i], machine);
      if (Deadlines.isLate(end, problem.deadline(due[i]))) {
        int longest = longestFirst.dequeueInt();
        dropped[longest] = true;
        end -= problem.time(due[longest], machine);
      }
    }
    IntArrayList onTime = new IntArrayList();
    IntArrayList late = new IntArrayList();
    Arrays.stream(order).forEach(i -> (dropped[i] ? late : onTime).add(due[i]));
    return new Sequence(onTime.toIntArray(), late.toIntArray(), noDeadline.toIntArray());
  }
}
