package myrmex.gpu;

import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.JCudaDriver;

/** The GPU kernel: launches {@code packing.cu} through JCuda, one warp to an ant. */
final class CudaPackers implements PackKernel {
  private static final int ANTS_PER_MULTIPROCESSOR = 4;

  /** The kernel's pointer parameters, in its order. */
  private enum Buffer {
    WEIGHTS,
    CAPACITY,
    EXPONENTIAL,
    START,
    REDO,
    HOME,
    WORKSPACE,
    COSTS,
    PLACEMENTS,
    OVERLOADS
  }

  private final int series;
  private final int dimensions;
  private final LoadedKernel<Buffer> kernel;
  private final int width;

  /** Half of what was free, since islands may share a GPU. */
  private final long spareBytes;

  CudaPackers(Gpu gpu, Weights weights) {
    series = weights.series();
    dimensions = weights.dimensions();
    kernel = new LoadedKernel<>(gpu, "packing", "walk_packers", Buffer.class);
    try {
      kernel.memory().upload(Buffer.WEIGHTS, weights.rows());
      kernel.memory().upload(Buffer.CAPACITY, weights.capacity());
      kernel.memory().upload(Buffer.EXPONENTIAL, Noise.EXPONENTIAL);
      long[] free = new long[1];
      JCudaDriver.cuMemGetInfo(free, new long[1]);
      spareBytes = free[0] / 2;
      width = ANTS_PER_MULTIPROCESSOR * gpu.multiprocessors();
    } catch (CudaException e) {
      kernel.close();
      throw Gpu.unavailable(e);
    }
  }

  @Override
  public Ant run(PackOrders orders) {
    try {
      return launch(orders);
    } catch (CudaException e) {
      throw Gpu.unavailable(e);
    }
  }

  private Ant launch(PackOrders orders) {
    kernel.enter();
    DeviceMemory<Buffer> memory = kernel.memory();
    memory.upload(Buffer.START, orders.outset().start());
    memory.upload(Buffer.REDO, orders.outset().redo());
    memory.upload(Buffer.HOME, orders.homes().home());
    long workBytes =
        Sizeof.INT * (series + orders.hosts() * (1L + orders.room() + 2L * dimensions));
    int atOnce = (int) Math.max(1, Math.min(orders.ants(), spareBytes / (2 * workBytes)));
    memory.reserve(Buffer.WORKSPACE, workBytes * atOnce);
    memory.reserve(Buffer.COSTS, (long) Sizeof.LONG * orders.hosts() * atOnce);
    memory.reserve(Buffer.PLACEMENTS, (long) Sizeof.INT * series * atOnce);
    memory.reserve(Buffer.OVERLOADS, (long) Sizeof.LONG * atOnce);
    BestAnts best = new BestAnts(1);
    for (int firstAnt = 0; firstAnt < orders.ants(); firstAnt += atOnce) {
      int ants = Math.min(atOnce, orders.ants() - firstAnt);
      kernel.launch(ants, 0, Pointer.to(orders(orders, firstAnt)));
      long[] overloads = memory.downloadLongs(Buffer.OVERLOADS, ants);
      for (int block = 0; block < ants; block++) {
        int row = block;
        best.offer(
            firstAnt + row,
            overloads[row],
            () -> memory.downloadInts(Buffer.PLACEMENTS, row, series));
      }
    }
    return best.list().get(0);
  }

  /** The kernel's {@code Orders} struct. */
  private long[] orders(PackOrders orders, int firstAnt) {
    PackOrders.Cooling cooling = orders.cooling();
    return new long[] {
      series,
      dimensions,
      orders.hosts(),
      orders.room(),
      orders.seed(),
      firstAnt,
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
  public String device() {
    return kernel.device();
  }

  @Override
  public void close() {
    kernel.close();
  }
}
