package myrmex.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import myrmex.colony.Problem;

/** The synthetic instance of a family and a shape. It is the same in every run. */
public record Generated(Family family, int tasks, int machines) implements Instance {
  /** Four and five are coprime, so counting through both lists at once meets every pair. */
  private static final List<Integer> TASKS = List.of(100, 200, 500, 1000);

  private static final List<Integer> MACHINES = List.of(10, 20, 30, 40, 50);

  public static final int SHAPES = TASKS.size() * MACHINES.size();

  /** Far from the small seeds that are used for tuning. */
  private static final long SEED = 7_340_032_918_273L;

  /** This many shapes for each family. A family goes on in the rotation where the last stopped. */
  public static List<Generated> rotation(int shapes) {
    List<Generated> instances = new ArrayList<>();
    for (Family family : Family.values()) {
      for (int i = 0; i < shapes; i++) {
        int turn = instances.size();
        instances.add(
            new Generated(
                family, TASKS.get(turn % TASKS.size()), MACHINES.get(turn % MACHINES.size())));
      }
    }
    return instances;
  }

  @Override
  public String name() {
    return tasks + "x" + machines + "/" + family;
  }

  @Override
  public OptionalDouble listedBound() {
    return OptionalDouble.empty();
  }

  @Override
  public Problem read() {
    return Problem.ofMatrix(family.draw(tasks, machines, new Random(SEED + name().hashCode())));
  }
}
