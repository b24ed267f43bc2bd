package myrmex.gpu.packing;

import java.util.Optional;
import java.util.function.BooleanSupplier;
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
  private static final int ANTS_PER_MULTIPROCESSOR = 4;

  /** More ants than so many times the width would only wait their turn within a launch. */
  private static final int MOST_WAVES = 4;

  /** The kernel's own pointer parameters, in its order. */
  private enum Buffer {
    WEIGHTS,
    CAPACITY,
    EXPONENTIAL,
    START,
    REDO,
    HOME,
    WORKSPACE,
    COSTS
  }

  private final int series;
  private final int dimensions;
  private final GpuContext context;
  private final AntLauncher launcher;
  private final DeviceMemory<Buffer> memory;
  private final int width;

  /** Half of what was free, since islands may share a GPU. */
  private final long spareBytes;

  CudaPackers(GpuContext context, Weights weights, LaunchSizer sizer) {
    this.context = context;
    series = weights.series();
    dimensions = weights.dimensions();
    width = ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors();
    launcher = new AntLauncher(context, context.function("packing", "walk_packers"), series, sizer);
    memory = new DeviceMemory<>(context, Buffer.class);
    context.enter();
    try {
      memory.upload(Buffer.WEIGHTS, weights.rows());
      memory.upload(Buffer.CAPACITY, weights.capacities().get(0));
      memory.upload(Buffer.EXPONENTIAL, CounterRandom.EXPONENTIAL);
      spareBytes = context.freeBytes() / 2;
    } catch (CudaException e) {
      close();
      throw e;
    }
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
    memory.upload(Buffer.HOME, generation.moveLimit().home());
    long workBytes =
        Sizeof.INT * (series + generation.hosts() * (1L + generation.room() + 2L * dimensions));
    int atOnce =
        (int)
            Math.max(
                1,
                Math.min(
                    Math.min(generation.ants(), MOST_WAVES * width), spareBytes / (2 * workBytes)));
    memory.reserve(Buffer.WORKSPACE, workBytes * atOnce);
    memory.reserve(Buffer.COSTS, (long) Sizeof.LONG * generation.hosts() * atOnce);
    AntLauncher.Call call = new AntLauncher.Call(orders(generation), memory.parameters(), 0);
    return launcher.run(call, generation.ants(), atOnce, 1, overdue).map(best -> best.get(0));
  }

  /** The kernel's {@code Orders} struct. */
  private long[] orders(PackGeneration generation) {
    PackGeneration.Annealing annealing = generation.annealing();
    return new long[] {
      series,
      dimensions,
      generation.hosts(),
      generation.room(),
      generation.seed(),
      generation.construction().backward() ? 1 : 0,
      annealing.steps(),
      annealing.temperature(),
      annealing.lastTemperature(),
      annealing.rise(),
      annealing.lanes(),
      generation.moveLimit().mostAway(),
      generation.moveLimit().awayCost()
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
