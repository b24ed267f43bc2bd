package myrmex.gpu;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.centroid.CudaCentroids;
import myrmex.gpu.centroid.JavaCentroids;
import myrmex.gpu.centroid.Nearest;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.Slices;
import myrmex.gpu.driver.Trial;
import myrmex.gpu.makespan.CudaAnts;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Market;
import myrmex.gpu.makespan.JavaAnts;
import myrmex.gpu.makespan.Pairs;
import myrmex.gpu.packing.CudaPackers;
import myrmex.gpu.packing.JavaPackers;
import myrmex.gpu.packing.PackOrders;
import myrmex.gpu.packing.Weights;

/**
 * A small random problem for a {@link Trial}, on which one ant takes a thread about a millisecond.
 *
 * @param twin on one thread
 * @param input the work for so many ants
 */
public record Sample<I, O>(
    Function<GpuContext, Backend<I, O>> launcher,
    Supplier<Backend<I, O>> twin,
    IntFunction<I> input) {
  private static final int TASKS = 256;
  private static final int MACHINES = 16;
  private static final int MEAN_TIME = 1000;
  private static final int STEPS = 16_384;

  /** A day in steps of five minutes. */
  private static final int POINTS = 288;

  private static final int SERIES = 64;
  private static final int HOSTS = 8;
  private static final int PACKING_STEPS = 128;
  private static final int CLUSTERS = 8;
  private static final int SHAPES = 512;

  /** Every task may run on every machine, and the target is out of reach. */
  public static Sample<Generation, List<Ant>> ofAnts() {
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
    Market market =
        new Market(
            time, 0, TASKS * MEAN_TIME / MACHINES / 2, ints(MACHINES, j -> 1), 0, 0, new int[0]);
    Annealing annealing =
        new Annealing(
            ints(count, i -> i % TASKS * MACHINES + i / TASKS),
            ints(MACHINES + 1, machine -> machine * TASKS),
            STEPS,
            TASKS,
            temperature,
            1 << 30);
    return new Sample<>(
        context -> new CudaAnts(context, pairs, new Slices()),
        () -> new JavaAnts(pairs, 1),
        ants -> new Generation(1, ants, 1, construction, market, annealing));
  }

  /** The hosts are full on average, so that no ant ends early. */
  public static Sample<PackOrders, Ant> ofPacking() {
    Random random = new Random(1);
    int mean = Weights.LARGEST_CAPACITY / (SERIES / HOSTS);
    // Like real curves, each is a level of its own with some noise.
    Weights weights =
        new Weights(
            IntStream.range(0, SERIES)
                .map(one -> mean / 2 + one * mean / SERIES)
                .mapToObj(level -> random.ints(POINTS, level * 9 / 10, level * 11 / 10).toArray())
                .toList(),
            ints(POINTS, d -> Weights.LARGEST_CAPACITY));
    PackOrders.Outset outset =
        new PackOrders.Outset(ints(SERIES, one -> one % HOSTS), new int[SERIES], false);
    PackOrders.Cooling cooling = new PackOrders.Cooling(PACKING_STEPS, 0, 0, 1, PackOrders.WIDTH);
    PackOrders.Homes homes = new PackOrders.Homes(ints(SERIES, one -> PackOrders.NONE), 0, 0);
    return new Sample<>(
        context -> new CudaPackers(context, weights, new Slices()),
        () -> new JavaPackers(weights, 1),
        ants -> new PackOrders(HOSTS, ants, 1, outset, cooling, homes));
  }

  /** A batch of shapes takes the place of an ant. */
  public static Sample<List<double[]>, List<Nearest>> ofCentroids() {
    Random random = new Random(1);
    List<double[]> centroids =
        Stream.generate(() -> random.doubles(POINTS).toArray()).limit(CLUSTERS).toList();
    double[] shape = random.doubles(POINTS).toArray();
    return new Sample<>(
        context -> new CudaCentroids(context, centroids, new Slices()),
        () -> new JavaCentroids(centroids),
        batches -> Collections.nCopies(batches * SHAPES, shape));
  }

  private static int[] ints(int length, IntUnaryOperator valueAt) {
    return IntStream.range(0, length).map(valueAt).toArray();
  }
}
