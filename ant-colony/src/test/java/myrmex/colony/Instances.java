package myrmex.colony;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;

/** Seeded problems of several families, and the slow, plain answers to check against. */
public final class Instances {
  public enum Family {
    UNRELATED,
    SMALL_INTEGERS,
    WIDE_RANGE,
    IDENTICAL,
    FLEET
  }

  private Instances() {}

  public static Problem of(Family family, int tasks, int machines, long seed) {
    Random random = new Random(seed);
    if (family == Family.FLEET) {
      return fleet(tasks, machines, random);
    }
    double[][] times = new double[tasks][machines];
    for (double[] row : times) {
      double size = 1 + 99 * random.nextDouble();
      for (int machine = 0; machine < machines; machine++) {
        row[machine] =
            switch (family) {
              case SMALL_INTEGERS -> random.nextInt(6);
              case WIDE_RANGE -> Math.pow(10, -6 + 18 * random.nextDouble());
              case IDENTICAL -> size;
              default -> size * (1 + 9 * random.nextDouble());
            };
      }
    }
    return Problem.ofMatrix(times, random.ints(machines, 0, 4).asDoubleStream().toArray());
  }

  /** Up to four types. The first fits every task, and the others only some. */
  private static Problem fleet(int tasks, int machines, Random random) {
    int types = Math.min(4, machines);
    List<VmType> vms =
        IntStream.range(0, types)
            .mapToObj(
                t ->
                    new VmType(
                        "t" + t,
                        (machines + t) / types,
                        0.5 + 2 * random.nextDouble(),
                        t == 0 ? 1 : random.nextDouble(),
                        t == 0 ? 1 : random.nextDouble(),
                        1 + t,
                        null))
            .toList();
    List<Task> batch =
        Stream.generate(
                () ->
                    Task.of(
                        "task",
                        Math.exp(3 + random.nextGaussian()),
                        Math.pow(random.nextDouble(), 3),
                        Math.pow(random.nextDouble(), 3)))
            .limit(tasks)
            .toList();
    return Problem.ofFleet(new Fleet(vms), batch);
  }

  public static Scheduler colony(long steps) {
    return new Scheduler().device(Device.CPU).budget(Budget.ofSteps(steps, 4, 2, 2));
  }

  public static TaskRunner watching(Consumer<TaskGroup> listener) {
    return new TaskRunner() {
      @Override
      public <O extends Serializable> void run(
          TaskGroup group, IndexedTask<O> task, Consumer<O> sink)
          throws IOException, InterruptedException {
        listener.accept(group);
        ThreadRunner.onAllCores().run(group, task, sink);
      }
    };
  }

  public static Solution minMin(Problem problem) throws IOException, InterruptedException {
    return new Scheduler().algorithm(Algorithm.MIN_MIN).solve(problem);
  }

  /** The smallest makespan, by trying every assignment. */
  public static double optimum(Problem problem) {
    return everySchedule(problem).mapToDouble(Schedule::makespan).min().orElseThrow();
  }

  static Stream<Schedule> everySchedule(Problem problem) {
    int machines = problem.machines();
    return IntStream.range(0, (int) Math.pow(machines, problem.tasks()))
        .mapToObj(
            code ->
                IntStream.iterate(code, rest -> rest / machines)
                    .limit(problem.tasks())
                    .map(rest -> rest % machines)
                    .toArray())
        .filter(
            of ->
                IntStream.range(0, of.length)
                    .allMatch(task -> Double.isFinite(problem.time(task, of[task]))))
        .map(of -> Schedule.evaluate(problem, of));
  }
}
