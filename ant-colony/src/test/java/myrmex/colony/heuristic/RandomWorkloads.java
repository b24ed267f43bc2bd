package myrmex.colony.heuristic;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Task;
import myrmex.colony.Workload;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.DagBuilder;

/** Seeded workloads with the odd cases mixed in: no time, no request, own times, closed VMs. */
public final class RandomWorkloads {
  public static final double NO_DEADLINE = Double.POSITIVE_INFINITY;

  /** A task with everything that one can have. Its own time is for the VM type {@code t0}. */
  public record Full(
      String id,
      double durationSeconds,
      double cpu,
      double memory,
      double releaseSeconds,
      double deadlineSeconds,
      double own)
      implements Task {
    @Override
    public double secondsOn(String vmType) {
      return vmType.equals("t0") ? own : Double.NaN;
    }
  }

  private RandomWorkloads() {}

  public static Task task(double seconds, double cpu, double release, double deadline) {
    return new Full("task", seconds, cpu, cpu, release, deadline, Double.NaN);
  }

  public static VmType vms(int count, double speed, double size, double price) {
    return new VmType("v" + speed + "-" + size, count, speed, size, size, price, null);
  }

  public static Workload of(List<Task> tasks, VmType... types) {
    return Workload.of(new Fleet(List.of(types)), tasks);
  }

  /** The first machine holds any task, and opens some time. */
  public static Workload of(long seed, int tasks, int machines, boolean dependencies) {
    SplittableRandom random = new SplittableRandom(seed);
    List<VmType> types = new ArrayList<>();
    for (int left = machines; left > 0; left -= types.get(types.size() - 1).count()) {
      boolean first = types.isEmpty();
      types.add(
          new VmType(
              "t" + types.size(),
              random.nextInt(1, left + 1),
              random.nextInt(1, 5) / 2.0,
              first ? 4 : random.nextInt(1, 7),
              first ? 4 : random.nextInt(1, 7),
              random.nextInt(0, 5),
              null,
              random.nextInt(1, 4)));
    }
    double unit = new double[] {1, 1, 0.1, 1e-9, 1e12}[random.nextInt(5)];
    double span = random.nextInt(4) * 2.0 * tasks / machines;
    boolean ownTimes = random.nextInt(4) == 0;
    List<Task> list = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      boolean whole = random.nextInt(8) == 0;
      double release = Math.floor(random.nextDouble() * span);
      list.add(
          new Full(
              "task" + task,
              unit * random.nextInt(0, 15),
              whole ? 0 : random.nextInt(1, 5),
              whole ? 0 : random.nextInt(0, 5),
              unit * release,
              random.nextBoolean() ? NO_DEADLINE : unit * (release + random.nextInt(5, 40)),
              ownTimes && random.nextBoolean() ? unit * random.nextInt(0, 15) : Double.NaN));
    }
    Workload workload = Workload.of(new Fleet(types), list);
    if (random.nextInt(4) == 0) {
      workload =
          workload.openingAt(
              IntStream.range(0, machines)
                  .mapToDouble(
                      machine ->
                          machine > 0 && random.nextInt(4) == 0
                              ? Double.POSITIVE_INFINITY
                              : unit * random.nextInt(10))
                  .toArray());
    }
    workload = random.nextInt(6) == 0 ? workload.exclusive() : workload;
    return dependencies ? following(workload, random, unit) : workload;
  }

  private static Workload following(Workload workload, SplittableRandom random, double unit) {
    DagBuilder dag = new DagBuilder("random");
    int tasks = workload.tasks();
    IntStream.range(0, tasks).forEach(task -> dag.task("task" + task, 1));
    for (int task = 0; task < tasks - 1; task++) {
      for (int left = random.nextInt(3); left > 0; left--) {
        int parent = random.nextInt(task + 1, tasks);
        dag.dependency("task" + parent, "task" + task, unit * random.nextInt(6));
      }
    }
    return workload.following(dag.build());
  }
}
