package myrmex.gpu;

import java.util.List;

/**
 * Runs generations of ants over one set of {@link Pairs}. Every implementation gives the same bits.
 */
public sealed interface AntKernel extends AutoCloseable permits JavaAnts, CudaAnts, FallbackAnts {
  /** The best {@link Generation#keep()} ants, by score and then by number. */
  List<Ant> run(Generation generation) throws InterruptedException;

  /** How many ants it takes to keep the hardware busy. */
  int width();

  /** The hardware, starting with {@code cpu} or {@code gpu}, and the reason for a fallback. */
  String device();

  @Override
  void close();

  /**
   * A kernel on the given device.
   *
   * @param threads how many threads the Java twin may use
   * @param slot picks one of several GPUs, by its remainder
   * @throws GpuUnavailableException if {@link Device#GPU} was demanded and cannot be had
   */
  static AntKernel open(Device device, Pairs pairs, int threads, int slot) {
    return switch (device) {
      case CPU -> new JavaAnts(pairs, threads, "cpu");
      case GPU -> new CudaAnts(Gpu.find(slot), pairs);
      case AUTO ->
          new FallbackAnts(
              new Fallback<>(
                  () -> new CudaAnts(Gpu.find(slot), pairs),
                  name -> new JavaAnts(pairs, threads, name),
                  AntKernel::close));
    };
  }
}
