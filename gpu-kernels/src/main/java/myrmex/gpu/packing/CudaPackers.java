package myrmex.gpu.packing;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Sizeof;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntLauncher;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.LaunchSizer;

/** The GPU kernel: launches {@code packing.cu} through JCuda, one warp to an ant. */
final class CudaPackers implements Backend<PackGeneration, Ant> {
  private static final int ANTS_PER_MULTIPROCESSOR = 16;

  /** A lane loads so many dimensions at once, and rows are padded to a multiple of it. */
  private static final int QUAD = 4;

  /** The size of the kernel's {@code Host} struct. */
  private static final int HOST_INTS = 6;

  /** More ants than so many times the width would only wait their turn within a launch. */
  private static final int MOST_WAVES = 2;

  /** The kernel's own pointer parameters, in its order. */
  private enum Buffer {
    WEIGHTS,
    CAPACITIES,
    FIRST_LIMIT,
    LIMITS_OF,
    MOST,
    EXPONENTIAL,
    TYPE_OF,
    START,
    REDO,
    FIRST_VM,
    HOME,
    AWAY_COST,
    WORKSPACE
  }

  private final int series;
  private final int quads;
  private final int limits;
  private final GpuContext context;
  private final AntLauncher launcher;
  private final DeviceMemory<Buffer> memory;
  private final int width;

  /** Half of what was free, since islands may share a GPU. */
  private final long spareBytes;

  CudaPackers(GpuContext context, Weights weights, LaunchSizer sizer) {
    this.context = context;
    series = weights.series();
    quads = (weights.dimensions() + QUAD - 1) / QUAD;
    limits = weights.most().length;
    width = ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors();
    launcher = new AntLauncher(context, context.function("packing", "walk_packers"), series, sizer);
    memory = new DeviceMemory<>(context, Buffer.class);
    context.enter();
    try {
      memory.upload(Buffer.WEIGHTS, padded(Arrays.stream(weights.rows())));
      memory.upload(Buffer.CAPACITIES, padded(weights.capacities().stream()));
      int[] firstLimit = new int[series + 2];
      for (int one = 0; one < series; one++) {
        firstLimit[one + 1] = firstLimit[one] + weights.limitsOf().get(one).length;
      }
      firstLimit[series + 1] = firstLimit[series];
      memory.upload(Buffer.FIRST_LIMIT, firstLimit);
      memory.upload(
          Buffer.LIMITS_OF, weights.limitsOf().stream().flatMapToInt(Arrays::stream).toArray());
      memory.upload(Buffer.MOST, weights.most());
      memory.upload(Buffer.EXPONENTIAL, CounterRandom.EXPONENTIAL);
      spareBytes = context.freeBytes() / 2;
    } catch (CudaException e) {
      close();
      throw e;
    }
  }

  private int[][] padded(Stream<int[]> rows) {
    return rows.map(row -> Arrays.copyOf(row, QUAD * quads)).toArray(int[][]::new);
  }

  @Override
  public Ant run(PackGeneration generation) throws InterruptedException {
    return run(generation, () -> false).orElseThrow();
  }

  @Override
  public Optional<Ant> run(PackGeneration generation, BooleanSupplier overdue)
      throws InterruptedException {
    context.enter();
    memory.upload(Buffer.START, generation.construction().start());
    memory.upload(Buffer.REDO, generation.construction().redo());
    memory.upload(Buffer.TYPE_OF, generation.typeOf());
    memory.upload(Buffer.FIRST_VM, generation.moveLimit().firstVm());
    memory.upload(Buffer.HOME, generation.moveLimit().home());
    memory.upload(Buffer.AWAY_COST, generation.moveLimit().awayCost());
    long workBytes = Sizeof.INT * workInts(generation);
    int atOnce =
        (int)
            Math.max(
                1,
                Math.min(
                    Math.min(generation.ants(), MOST_WAVES * width), spareBytes / (2 * workBytes)));
    memory.reserve(Buffer.WORKSPACE, workBytes * atOnce);

    AntLauncher.Call call = new AntLauncher.Call(orders(generation), memory.parameters(), 0);
    return launcher.run(call, generation.ants(), atOnce, 1, overdue).map(best -> best.get(0));
  }

  /** Of one ant's arrays. The next ant's must start at a whole quad. */
  private long workInts(PackGeneration generation) {
    long ints =
        series + generation.hosts() * (2L * QUAD * quads + HOST_INTS + 1 + generation.room());
    return (ints + QUAD - 1) / QUAD * QUAD;
  }

  /** The kernel's {@code Orders} struct. */
  private long[] orders(PackGeneration generation) {
    PackGeneration.Annealing annealing = generation.annealing();
    return new long[] {
      series,
      quads,
      limits,
      generation.breach(),
      generation.hosts(),
      generation.room(),
      workInts(generation),
      generation.seed(),
      generation.construction().backward() ? 1 : 0,
      annealing.steps(),
      annealing.temperature(),
      annealing.lastTemperature(),
      annealing.rise(),
      annealing.lanes(),
      generation.moveLimit().home().length,
      generation.moveLimit().mostAway()
    };
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void close() {
    launcher.close();
    memory.close();
  }
}
