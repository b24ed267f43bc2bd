package myrmex.gpu.centroid;

import java.util.List;
import java.util.concurrent.CancellationException;
import myrmex.gpu.Device;
import myrmex.gpu.driver.DeviceRequest;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.driver.Interruption;
import myrmex.gpu.driver.Kernel;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/** Finds the nearest of some centroids for each of many shapes. */
public final class CentroidKernel extends Kernel<List<double[]>, List<Nearest>> {
  /** Tells whether a GPU is faster for this kernel. */
  static final Trial TRIAL = new Trial(CentroidSample::create);

  private CentroidKernel(DeviceRequest request, List<double[]> centroids) {
    super(
        request,
        TRIAL,
        context -> new CudaCentroids(context, centroids, new LaunchSizer()),
        () -> new JavaCentroids(centroids));
  }

  /**
   * A kernel on the given device.
   *
   * @param centroids at least one, all of one length
   * @param slot picks one of several GPUs, by its remainder
   * @throws GpuUnavailableException if {@link Device#GPU} was demanded and cannot be had
   */
  public static CentroidKernel open(Device device, List<double[]> centroids, int slot) {
    return new CentroidKernel(new DeviceRequest(device, 1, slot, 0), centroids);
  }

  /**
   * Shapes have as many points as the centroids. A tie goes to the lowest number.
   *
   * @throws CancellationException if the thread is interrupted between launches, which it stays
   */
  public List<Nearest> assign(List<double[]> shapes) {
    try {
      return run(shapes);
    } catch (InterruptedException e) {
      throw Interruption.unchecked(e);
    }
  }

  /** As {@link #assign}, on the CPU. */
  public static List<Nearest> assignOnCpu(List<double[]> shapes, List<double[]> centroids) {
    return new JavaCentroids(centroids).run(shapes);
  }
}
