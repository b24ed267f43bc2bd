package myrmex.colony;

import java.util.Arrays;

/**
 * Work that may be split among machine types in any proportion: the problem that prices solve.
 *
 * @param rows how many pieces of work there are
 * @param machines how many machines each type has
 * @param times what a whole piece takes on one machine of a type: infinite where it may not go
 */
record Relaxation(int rows, int[] machines, Times times) {
  @FunctionalInterface
  interface Times {
    double of(int row, int type);
  }

  static Relaxation of(Problem problem, int rows, Times times) {
    int[] machines = new int[problem.types()];
    Arrays.setAll(machines, type -> problem.machinesOf(type).length);
    return new Relaxation(rows, machines, times);
  }

  int types() {
    return machines.length;
  }
}
