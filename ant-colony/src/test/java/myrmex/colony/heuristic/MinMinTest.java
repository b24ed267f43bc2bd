package myrmex.colony.heuristic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import myrmex.colony.Instances;
import myrmex.colony.Instances.Family;
import myrmex.colony.Problem;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MinMinTest {
  @Property(seed = "1", tries = 200)
  void placesEveryTaskAsTheTextbookLoopDoes(
      @ForAll Family family,
      @ForAll @IntRange(min = 1, max = 40) int tasks,
      @ForAll @IntRange(min = 1, max = 7) int machines,
      @ForAll long seed) {
    Problem problem = Instances.of(family, tasks, machines, seed);
    assertThat(MinMin.schedule(problem).assignment()).isEqualTo(textbook(problem));
  }

  private static int[] textbook(Problem problem) {
    int[] machineOf = new int[problem.tasks()];
    Arrays.fill(machineOf, -1);
    double[] load = new double[problem.machines()];
    for (int placed = 0; placed < machineOf.length; placed++) {
      int bestTask = -1;
      int bestMachine = -1;
      double soonest = Double.POSITIVE_INFINITY;
      for (int task = 0; task < machineOf.length; task++) {
        for (int machine = 0; machine < load.length && machineOf[task] < 0; machine++) {
          if (load[machine] + problem.time(task, machine) < soonest) {
            soonest = load[machine] + problem.time(task, machine);
            bestTask = task;
            bestMachine = machine;
          }
        }
      }
      machineOf[bestTask] = bestMachine;
      load[bestMachine] = soonest;
    }
    return machineOf;
  }
}
