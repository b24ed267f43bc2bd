package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import myrmex.colony.Bill;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.DagBuilder;

/** Seeded workloads, and the least cost of tiny ones by trying every whole start. */
final class Cases {
  enum Kind {
    SHARED,
    EXCLUSIVE,
    RELEASES,
    WORKFLOW
  }

  private Cases() {}

  static VmType type(String name, int count, double speed, double size, double price) {
    return new VmType(name, count, speed, size, size, price, null, 1);
  }

  static Workload alike(int tasks, double seconds, double size, VmType... types) {
    return Workload.of(
        new Fleet(List.of(types)),
        IntStream.range(0, tasks).mapToObj(i -> Task.of("t" + i, seconds, size, size)).toList());
  }

  /** All times are whole numbers, so some cheapest timeline has whole starts. */
  static Workload tiny(Kind kind, int tasks, long seed) {
    Random random = new Random(seed);
    Fleet fleet =
        new Fleet(
            List.of(
                type("slow", 2, 1, 2 + random.nextInt(2), 3600 * random.nextInt(4)),
                type("fast", 1, 2, 4, 3600 * (1 + random.nextInt(9)))));
    return workload(
        kind, fleet, tasks, random, () -> 2 * random.nextInt(3), () -> random.nextInt(3));
  }

  /** Fractional times over many magnitudes, with some of 0, and some tasks that take a whole VM. */
  static Workload mixed(Kind kind, int tasks, long seed) {
    Random random = new Random(seed);
    Fleet fleet =
        new Fleet(
            List.of(
                type("small", 9, 0.7, 2, 0.03),
                type("mid", 6, 1, 4, 0.1),
                type("big", 3, 1.9, 9, 0.5)));
    return workload(
        kind,
        fleet,
        tasks,
        random,
        () -> random.nextInt(20) == 0 ? 0 : Math.exp(9 * random.nextDouble() - 2),
        () -> 700 * random.nextDouble());
  }

  private static Workload workload(
      Kind kind, Fleet fleet, int count, Random random, DoubleSupplier time, DoubleSupplier delay) {
    List<Task> tasks = new ArrayList<>();
    DagBuilder dag = new DagBuilder("test");
    for (int i = 0; i < count; i++) {
      tasks.add(Task.of("t" + i, time.getAsDouble(), random.nextInt(4), random.nextInt(3)));
      dag.task("t" + i, 1);
      if (i > 0 && random.nextInt(3) > 0) {
        dag.dependency("t" + random.nextInt(i), "t" + i, delay.getAsDouble());
      }
    }
    Workload workload = Workload.of(fleet, tasks);
    double[] releases = IntStream.range(0, count).mapToDouble(i -> delay.getAsDouble()).toArray();
    return switch (kind) {
      case SHARED -> workload;
      case EXCLUSIVE -> workload.exclusive();
      case RELEASES -> workload.releasedAt(releases);
      case WORKFLOW -> workload.following(dag.build());
    };
  }

  /** Infinite if no timeline meets the deadline. */
  static double cheapest(Workload workload, int deadline, double period) {
    int tasks = workload.tasks();
    return cheapest(workload, deadline, period, 0, new int[tasks], new double[tasks]);
  }

  private static double cheapest(
      Workload workload, int deadline, double period, int task, int[] machineOf, double[] start) {
    if (task == start.length) {
      Timeline timeline = new Timeline(machineOf, start);
      return TimelineCheck.faultOf(workload, timeline).isEmpty()
          ? Bill.of(workload, timeline, period).total()
          : Double.POSITIVE_INFINITY;
    }
    double least = Double.POSITIVE_INFINITY;
    for (int machine = 0; machine < workload.machines(); machine++) {
      int ready = (int) workload.ready(task, machine, machineOf, start);
      for (int at = ready; at + workload.time(task, machine) <= deadline; at++) {
        machineOf[task] = machine;
        start[task] = at;
        least = Math.min(least, cheapest(workload, deadline, period, task + 1, machineOf, start));
      }
    }
    return least;
  }
}
