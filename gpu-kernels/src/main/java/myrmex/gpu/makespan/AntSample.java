package myrmex.gpu.makespan;

import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Costs;

/** The fixed input of {@link AntKernel#TRIAL}. */
final class AntSample {
  private static final int TASKS = 256;
  private static final int MACHINES = 16;
  private static final int MEAN_TIME = 1000;
  private static final int STEPS = 16_384;

  private AntSample() {}

  /** Every task may run on every machine, and the target is out of reach. */
  static Trial.Sample<Generation, List<Ant>> create() {
    int count = TASKS * MACHINES;
    int[] time = new Random(1).ints(count, MEAN_TIME / 2, 3 * MEAN_TIME / 2).toArray();
    Pairs pairs =
        new Pairs(
            MACHINES,
            ints(TASKS + 1, task -> task * MACHINES),
            ints(count, pair -> pair % MACHINES),
            time);
    long temperature = 16L * Generation.ONE;
    Construction construction =
        new Construction(
            List.of(ints(TASKS, task -> task * MACHINES + task % MACHINES)),
            Generation.ONE / 8,
            new int[count],
            temperature,
            true);
    Costs costs =
        new Costs(
            time, 0, TASKS * MEAN_TIME / MACHINES / 2, ints(MACHINES, j -> 1), 0, 0, new int[0]);
    Annealing annealing =
        new Annealing(
            ints(count, i -> i % TASKS * MACHINES + i / TASKS),
            ints(MACHINES + 1, machine -> machine * TASKS),
            STEPS,
            TASKS,
            temperature,
            1 << 30);
    return new Trial.Sample<>(
        context -> new CudaAnts(context, pairs, new LaunchSizer()),
        () -> new JavaAnts(pairs, 1),
        ants -> new Generation(1, ants, 1, construction, costs, annealing));
  }

  private static int[] ints(int length, IntUnaryOperator valueAt) {
    return IntStream.range(0, length).map(valueAt).toArray();
  }
}
