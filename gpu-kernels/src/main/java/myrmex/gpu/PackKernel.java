package myrmex.gpu;

/**
 * Runs generations of packing ants over one set of {@link Weights}. Every implementation gives the
 * same bits.
 */
public sealed interface PackKernel extends AutoCloseable
    permits JavaPackers, CudaPackers, FallbackPackers {
  /**
   * The first of the ants that ended with the least overload, which is its score. It chose a host
   * for each series.
   */
  Ant run(PackOrders orders) throws InterruptedException;

  /** How many ants it takes to keep the hardware busy. */
  int width();

  /** The hardware, starting with {@code cpu} or {@code gpu}, and the reason for a fallback. */
  String device();

  @Override
  void close();

  /** As {@link AntKernel#open}. */
  static PackKernel open(Device device, Weights weights, int threads, int slot) {
    return switch (device) {
      case CPU -> new JavaPackers(weights, threads, "cpu");
      case GPU -> new CudaPackers(Gpu.find(slot), weights);
      case AUTO ->
          new FallbackPackers(
              new Fallback<>(
                  () -> new CudaPackers(Gpu.find(slot), weights),
                  name -> new JavaPackers(weights, threads, name),
                  PackKernel::close));
    };
  }
}
