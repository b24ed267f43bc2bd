package myrmex.gpu;

import java.util.List;

/**
 * Finds the nearest of some centroids for each of many shapes. Every implementation gives the same
 * bits.
 */
public sealed interface CentroidKernel extends AutoCloseable
    permits JavaCentroids, CudaCentroids, FallbackCentroids {
  /** Shapes have as many points as the centroids. A tie goes to the lowest number. */
  List<Nearest> assign(List<double[]> shapes);

  /** The hardware, starting with {@code cpu} or {@code gpu}, and the reason for a fallback. */
  String device();

  @Override
  void close();

  /**
   * A kernel on the given device.
   *
   * @param centroids at least one, all of one length
   * @param slot picks one of several GPUs, by its remainder
   * @throws GpuUnavailableException if {@link Device#GPU} was demanded and cannot be had
   */
  static CentroidKernel open(Device device, List<double[]> centroids, int slot) {
    return switch (device) {
      case CPU -> new JavaCentroids(centroids, "cpu");
      case GPU -> new CudaCentroids(Gpu.find(slot), centroids);
      case AUTO ->
          new FallbackCentroids(
              new Fallback<>(
                  () -> new CudaCentroids(Gpu.find(slot), centroids),
                  name -> new JavaCentroids(centroids, name),
                  CentroidKernel::close));
    };
  }
}
