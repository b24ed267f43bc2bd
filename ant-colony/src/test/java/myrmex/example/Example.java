package myrmex.example;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.colony.Task;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Workload;
import myrmex.core.Fleet;
import myrmex.core.VmType;

final class Example {
  private Example() {}

  static Solution solve() throws Exception {
    double[][] times = {{4, 6}, {3, 3}, {5, 2}, {7, 9}, {2, 4}}; // times[task][machine]
    Solution solution =
        new Scheduler()
            .budget(Budget.ofTime(Duration.ofSeconds(1)))
            .stopAtGap(0.005)
            .solve(Problem.ofMatrix(times));
    int machineOfFirstTask = solution.schedule().machineOf(0);
    System.out.println(machineOfFirstTask + " " + solution.makespan() + " " + solution.gap());
    return solution;
  }

  static TimelineSolution share() throws Exception {
    Fleet fleet = new Fleet(List.of(new VmType("large", 2, 1, 16, 64, 0.8, null)));
    List<Task> tasks = Collections.nCopies(64, Task.of("render", 3000, 1, 2));
    TimelineSolution solution =
        new Scheduler()
            .budget(Budget.ofTime(Duration.ofSeconds(1)))
            .billing(3600)
            .solve(Workload.of(fleet, tasks));
    double startOfFirstTask = solution.timeline().start(0);
    System.out.println(startOfFirstTask + " " + solution.value() + " " + solution.gap());
    return solution;
  }
}
