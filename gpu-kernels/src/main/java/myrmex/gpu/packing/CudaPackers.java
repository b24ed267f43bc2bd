package myrmex.gpu.packing;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import jcuda.CudaException;
import jcuda.Sizeof;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntLauncher;
import myrmex.gpu.ant.Noise;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.Slices;

/** The GPU kernel: launches {@code packing.cu} through JCuda, one warp to an ant. */
public final class CudaPackers implements Backend<PackOrders, Ant> {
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

  public CudaPackers(GpuContext context, Weights weights, Slices slices) {
    this.context = context;
    series = weights.series();
    dimensions = weights.dimensions();
    width = ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors();
    launcher =
        new AntLauncher(context, context.function("packing", "walk_packers"), series, slices);
    memory = new DeviceMemory<>(context, Buffer.class);
    context.enter();
    try {
      memory.upload(Buffer.WEIGHTS, weights.rows());
      memory.upload(Buffer.CAPACITY, weights.capacity());
      memory.upload(Buffer.EXPONENTIAL, Noise.EXPONENTIAL);
      spareBytes = context.freeBytes() / 2;
    } catch (CudaException e) {
      close();
      throw e;
    }
  }

  @Override
  public Ant run(PackOrders orders) throws InterruptedException {
    return run(orders, () -> false).orElseThrow();
  }

  @Override
  public Optional<Ant> run(PackOrders orders, BooleanSupplier overdue) throws InterruptedException {
    context.enter();
    memory.upload(Buffer.START, orders.outset().start());
    memory.upload(Buffer.REDO, orders.outset().redo());
    memory.upload(Buffer.HOME, orders.homes().home());
    long workBytes =
        Sizeof.INT * (series + orders.hosts() * (1L + orders.room() + 2L * dimensions));
    int atOnce =
        (int)
            Math.max(
                1,
                Math.min(
                    Math.min(orders.ants(), MOST_WAVES * width), spareBytes / (2 * workBytes)));
    memory.reserve(Buffer.WORKSPACE, workBytes * atOnce);
    memory.reserve(Buffer.COSTS, (long) Sizeof.LONG * orders.hosts() * atOnce);
    AntLauncher.Call call = new AntLauncher.Call(orders(orders), memory.parameters(), 0);
    return launcher.run(call, orders.ants(), atOnce, 1, overdue).map(best -> best.get(0));
  }

  /** The kernel's {@code Orders} struct. */
  private long[] orders(PackOrders orders) {
    PackOrders.Cooling cooling = orders.cooling();
    return new long[] {
      series,
      dimensions,
      orders.hosts(),
      orders.room(),
      orders.seed(),
      orders.outset().backward() ? 1 : 0,
      cooling.steps(),
      cooling.temperature(),
      cooling.lastTemperature(),
      cooling.rise(),
      cooling.lanes(),
      orders.homes().mostAway(),
      orders.homes().awayCost()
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
