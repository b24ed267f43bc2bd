package myrmex.benchmarks.kit;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.kit.TwinCheck.Result;
import myrmex.benchmarks.kit.TwinCheck.Work;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.colony.Scheduler;
import myrmex.colony.TimelineSolution;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.PackState;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.gpu.Device;
import myrmex.gpu.centroid.CentroidKernel;

/**
 * The work on which each kernel is held to its twin. Odd counts leave a warp or block part full.
 */
final class KernelChecks {
  private static final int CENTROIDS = 13;
  private static final int POINTS = 288;
  private static final int SERIES = 201;
  private static final int TIMES = 288;

  @FunctionalInterface
  private interface Search {
    Result run(Budget budget, Device device) throws IOException, InterruptedException;
  }

  private KernelChecks() {}

  static TwinCheck ants(KitBatch batch, Mechanism... off) {
    Search search = (budget, device) -> schedule(batch, off, budget, device);
    return new TwinCheck(
        "`ants` on "
            + batch.label()
            + Arrays.stream(off)
                .map(one -> ", without `" + one + "`")
                .collect(Collectors.joining()),
        work(search, 1, 1),
        List.of(
            work(search, 10_000, 5),
            work(search, 50_000, 5),
            work(search, 250_000, 5),
            work(search, 250_000, 37),
            work(search, 250_000, 264),
            work(search, 250_000, 2112)));
  }

  private static Work work(Search search, int steps, int ants) {
    return new Work(
        "%s ants, %s steps each".formatted(Table.count(ants), Table.count(steps)),
        device -> search.run(Budget.ofSteps(steps, ants, 1, 1), device));
  }

  private static Result schedule(KitBatch batch, Mechanism[] off, Budget budget, Device device)
      throws IOException, InterruptedException {
    Scheduler scheduler = new Scheduler().withoutExactSearch().budget(budget).device(device);
    Arrays.stream(off).forEach(scheduler::without);
    TimelineSolution solution = scheduler.solve(batch.workload());
    return new Result(
        LongStream.concat(
                bits(solution.timeline().assignment()),
                Arrays.stream(solution.timeline().starts()).mapToLong(Double::doubleToLongBits))
            .toArray(),
        solution.device());
  }

  static TwinCheck packing() {
    Demands demands = syntheticDemands();
    Search search = (budget, device) -> pack(demands, budget, device);
    return new TwinCheck(
        "`packing` on " + SERIES + " synthetic series",
        new Work(
            "first fit",
            device ->
                new Result(
                    bits(packer().method(Packer.Method.GREEDY).pack(demands).hostOf()).toArray(),
                    "cpu")),
        List.of(
            work(search, 2_000, 3),
            work(search, 10_000, 3),
            work(search, 50_000, 3),
            work(search, 50_000, 19),
            work(search, 50_000, 133),
            work(search, 50_000, 2112)));
  }

  /** Two types of host, and groups of five that stay apart. */
  private static Packer packer() {
    List<HostType> types =
        List.of(
            new HostType("large", HostType.UNLIMITED, new double[] {100, 100}, 3),
            new HostType("small", 8, new double[] {70, 70}, 2));
    List<Rules.Rule> groups =
        IntStream.range(0, SERIES / 5)
            .<Rules.Rule>mapToObj(
                group ->
                    new Rules.Limit(
                        "apart", IntStream.range(5 * group, 5 * group + 5).toArray(), 1))
            .toList();
    return new Packer().hosts(new Estate(types, List.of())).rules(new Rules(groups));
  }

  /** Two metrics of noise around a level, on hosts that hold about ten series. */
  private static Demands syntheticDemands() {
    Random random = new Random(1);
    List<String> metrics = List.of("cpu", "memory");
    List<double[]> values =
        Stream.generate(
                () -> {
                  double level = random.nextDouble(2, 12);
                  return random.doubles((long) metrics.size() * TIMES, level, 2 * level).toArray();
                })
            .limit(SERIES)
            .toList();
    return new Demands(
        IntStream.range(0, SERIES).mapToObj(Integer::toString).toList(),
        metrics,
        new double[] {100, 100},
        LongStream.range(0, TIMES).toArray(),
        values);
  }

  /** The open attempt is compared too, since a short search may save no host. */
  private static Result pack(Demands demands, Budget budget, Device device)
      throws IOException, InterruptedException {
    LongStream.Builder bits = LongStream.builder();
    Packing packing =
        packer()
            .budget(budget)
            .device(device)
            .checkpoints(
                state -> {
                  PackState.Attempt attempt = state.attempt();
                  if (attempt != null) {
                    bits(attempt.hostOf()).forEach(bits);
                    bits.add(attempt.overload());
                  }
                })
            .pack(demands);
    bits(packing.hostOf()).forEach(bits);
    return new Result(bits.build().toArray(), packing.device());
  }

  private static LongStream bits(int[] values) {
    return Arrays.stream(values).asLongStream();
  }

  static TwinCheck centroids() {
    Random random = new Random(1);
    List<double[]> centroids = shapes(random, CENTROIDS);
    List<Integer> counts = List.of(101, 701, 5_001, 35_001);
    List<double[]> shapes = shapes(random, counts.get(counts.size() - 1));
    return new TwinCheck(
        "`centroids` on synthetic shapes",
        assigning(centroids, shapes.subList(0, 1)),
        counts.stream().map(count -> assigning(centroids, shapes.subList(0, count))).toList());
  }

  private static List<double[]> shapes(Random random, int count) {
    return Stream.generate(() -> random.doubles(POINTS, -1, 1).toArray()).limit(count).toList();
  }

  private static Work assigning(List<double[]> centroids, List<double[]> shapes) {
    return new Work(
        "%s shapes of %d points, %d centroids"
            .formatted(Table.count(shapes.size()), POINTS, centroids.size()),
        device -> {
          try (CentroidKernel kernel = CentroidKernel.open(device, centroids, 0)) {
            long[] bits =
                kernel.assign(shapes).stream()
                    .flatMapToLong(
                        nearest ->
                            LongStream.of(
                                nearest.cluster(), Double.doubleToLongBits(nearest.distance())))
                    .toArray();
            return new Result(bits, kernel.device());
          }
        });
  }
}
