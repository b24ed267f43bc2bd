package myrmex.gpu.packing;

import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.DeviceRequest;
import myrmex.gpu.driver.Kernel;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/**
 * Runs generations of packing ants over one set of {@link Weights}. A run returns the ant with the
 * least overload, and of several the first. Its score is that overload, and its choice the host of
 * each series.
 */
public final class PackKernel extends Kernel<PackGeneration, Ant> {
  /** Tells whether a GPU is faster for this kernel. */
  public static final Trial TRIAL = new Trial(PackSample::create);

  private PackKernel(DeviceRequest request, Weights weights) {
    super(
        request,
        TRIAL,
        context -> new CudaPackers(context, weights, new LaunchSizer()),
        () -> new JavaPackers(weights, request.threads()));
  }

  /** A kernel on the given device. The other parameters are those of a {@link DeviceRequest}. */
  public static PackKernel open(Device device, Weights weights, int threads, int slot, int ants) {
    return new PackKernel(new DeviceRequest(device, threads, slot, ants), weights);
  }
}
