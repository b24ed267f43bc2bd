package myrmex.colony.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.colony.Workload;
import myrmex.colony.timeline.TimelineBuilder;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.DagBuilder;

/** Seeded workloads of every kind, and their optimum by brute force. */
public final class Workloads {
  private Workloads() {}

  /** The example of Topcuoglu, Hariri and Wu (2002). */
  static Workload paper() {
    double[][] times = {
      {14, 16, 9}, {13, 19, 18}, {11, 13, 19}, {13, 8, 17}, {12, 13, 10},
      {13, 16, 9}, {7, 15, 11}, {5, 11, 14}, {18, 12, 20}, {21, 7, 16}
    };
    DagBuilder dag = new DagBuilder("paper");
    for (int task = 1; task <= times.length; task++) {
      dag.task(Integer.toString(task), 0);
    }
    String edges =
        "1 2 18,1 3 12,1 4 9,1 5 11,1 6 14,2 8 19,2 9 16,3 7 23,4 8 27,4 9 23,5 9 13,6 8 15,"
            + "7 10 17,8 10 11,9 10 13";
    for (String edge : edges.split(",", -1)) {
      String[] parts = edge.split(" ", -1);
      dag.dependency(parts[0], parts[1], Double.parseDouble(parts[2]));
    }
    return Workload.of(Problem.ofMatrix(times)).following(dag.build());
  }

  /**
   * A matrix or a fleet, with times that are whole, equal, tiny or huge, and some of them 0. It may
   * have requests, releases, and machines that open late or never.
   */
  static Workload random(long seed, int tasks, int machines) {
    return random(seed, tasks, machines, 0.8);
  }

  /** Likewise, without dependencies. */
  public static Workload independent(long seed, int tasks, int machines) {
    return random(seed, tasks, machines, 0);
  }

  private static Workload random(long seed, int tasks, int machines, double links) {
    SplittableRandom random = new SplittableRandom(seed);
    int style = random.nextInt(6);
    double scale = new double[] {1, 1, 1, 0.37, 1e-40, 1e40}[style];
    DoubleSupplier amount =
        () ->
            random.nextInt(10) == 0
                ? 0
                : scale
                    * (style == 0 ? 4 : style < 3 ? random.nextInt(1, 12) : random.nextDouble(12));
    Workload workload =
        random.nextInt(3) == 0
            ? matrix(random, tasks, machines, amount)
            : fleet(random, tasks, machines, amount);
    DagBuilder dag = new DagBuilder("random");
    double density = random.nextInt(4) * links / tasks;
    int shift = random.nextInt(tasks);
    for (int task = 0; task < tasks; task++) {
      dag.task("t" + task, 0);
      for (int parent = 0; parent < task; parent++) {
        if (random.nextDouble() < density) {
          dag.dependency(
              "t" + (parent + shift) % tasks, "t" + (task + shift) % tasks, amount.getAsDouble());
        }
      }
    }
    double[] release = new double[tasks];
    double[] opens = new double[machines];
    if (random.nextInt(3) == 0) {
      Arrays.setAll(release, task -> amount.getAsDouble());
    }
    if (random.nextInt(3) == 0) {
      Arrays.setAll(
          opens,
          machine ->
              machine > 0 && random.nextInt(4) == 0
                  ? Double.POSITIVE_INFINITY
                  : amount.getAsDouble());
    }
    return workload.following(dag.build()).releasedAt(release).openingAt(opens);
  }

  private static Workload matrix(
      SplittableRandom random, int tasks, int machines, DoubleSupplier amount) {
    boolean identical = random.nextBoolean();
    double[][] times = new double[tasks][machines];
    for (double[] row : times) {
      Arrays.setAll(row, machine -> identical && machine > 0 ? row[0] : amount.getAsDouble());
    }
    return Workload.of(Problem.ofMatrix(times));
  }

  /** Every task fits the first VM. */
  private static Workload fleet(
      SplittableRandom random, int tasks, int machines, DoubleSupplier amount) {
    List<VmType> types = new ArrayList<>();
    for (int left = machines; left > 0; ) {
      int count = random.nextInt(1, left + 1);
      double size = left == machines ? 4 : random.nextInt(2, 5);
      double speed = 1.0 / random.nextInt(1, 4);
      types.add(
          new VmType("v" + left, count, speed, size, size, 1, null, 1.0 / random.nextInt(1, 3)));
      left -= count;
    }
    boolean shares = random.nextInt(3) > 0;
    List<Task> list = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      int most = shares && random.nextInt(5) > 0 ? 4 : 1;
      list.add(
          Task.of("t" + task, amount.getAsDouble(), random.nextInt(most), random.nextInt(most)));
    }
    return Workload.of(new Fleet(types), list);
  }

  /** Tries every order of the tasks with every choice of machines. */
  public static double optimum(Workload workload) {
    boolean[] placed = new boolean[workload.tasks()];
    return shortest(workload, new TimelineBuilder(workload), placed, 0, Double.POSITIVE_INFINITY);
  }

  private static double shortest(
      Workload workload, TimelineBuilder builder, boolean[] placed, double soFar, double known) {
    double best = known;
    boolean complete = true;
    for (int task = 0; task < placed.length; task++) {
      complete &= placed[task];
      boolean ready = !placed[task];
      for (int parent : workload.parents(task)) {
        ready &= placed[parent];
      }
      for (int machine = 0; ready && machine < workload.machines(); machine++) {
        double start = builder.earliest(task, machine);
        double end = Math.max(soFar, start + workload.time(task, machine));
        if (end < best) {
          placed[task] = true;
          builder.place(task, machine, start);
          best = shortest(workload, builder, placed, end, best);
          builder.remove(task);
          placed[task] = false;
        }
      }
    }
    return complete ? soFar : best;
  }
}
