package myrmex.gpu.shared;

import java.util.List;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.DeviceRequest;
import myrmex.gpu.driver.Kernel;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/**
 * Runs generations of ants that fill shared VMs. A run returns the best ant of each crew, and of
 * several the first. Its choice is the crew's {@link Crew#rowLength row}. Its score is the worth
 * that it left in the pool, in units of {@link Crew#ONE}, and 0 only if it left nothing.
 */
public final class ShareKernel extends Kernel<ShareGeneration, List<Ant>> {
  /** Tells whether a GPU is faster for this kernel. */
  public static final Trial TRIAL = new Trial(ShareSample::create);

  private ShareKernel(DeviceRequest request) {
    super(
        request,
        TRIAL,
        context -> new CudaFillers(context, new LaunchSizer()),
        () -> new JavaFillers(request.threads()));
  }

  /** The parameters are those of a {@link DeviceRequest}. */
  public static ShareKernel open(Device device, int threads, int slot, int ants) {
    return new ShareKernel(new DeviceRequest(device, threads, slot, ants));
  }
}
