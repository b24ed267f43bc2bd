package myrmex.example;

import java.time.Duration;
import myrmex.colony.Budget;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;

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
}
