package myrmex.colony;

import java.util.Arrays;

/**
 * The linear relaxation of a problem: each row of work may be split among the types in any
 * proportion.
 *
 * @param rows how many tasks, or merged tasks, there are
 * @param machines how many machines each type has
 * @param times what a whole row takes on one machine of a type: infinite where it may not go
 */
public record Relaxation(int rows, int[] machines, Times times) {
  @FunctionalInterface
  public interface Times {
    double of(int row, int type);
  }

  static Relaxation of(Problem problem, int rows, Times times) {
    int[] machines = new int[problem.types()];
    Arrays.setAll(machines, type -> problem.machinesOf(type).length);
    return new Relaxation(rows, machines, times);
  }

  public int types() {
    return machines.length;
  }
}
