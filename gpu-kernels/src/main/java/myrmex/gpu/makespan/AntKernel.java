package myrmex.gpu.makespan;

import java.util.List;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.DeviceRequest;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.driver.Kernel;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/**
 * Runs generations of ants over one set of {@link Pairs}. A run gives the best {@link
 * Generation#keep()} ants, by score and then by number.
 */
public final class AntKernel extends Kernel<Generation, List<Ant>> {
  /** Tells whether a GPU is faster for this kernel. */
  public static final Trial TRIAL = new Trial(AntSample::create);

  private AntKernel(DeviceRequest request, Pairs pairs) {
    super(
        request,
        TRIAL,
        context -> new CudaAnts(context, pairs, new LaunchSizer()),
        () -> new JavaAnts(pairs, request.threads()));
  }

  /**
   * A kernel on the given device.
   *
   * @param threads how many threads the Java twin may use
   * @param slot picks one of several GPUs, by its remainder
   * @param ants how many a generation will have, or 0 for as many as fill the hardware. {@link
   *     Device#AUTO} takes the device that is faster for so many.
   * @throws GpuUnavailableException if {@link Device#GPU} was demanded and cannot be had
   */
  public static AntKernel open(Device device, Pairs pairs, int threads, int slot, int ants) {
    return new AntKernel(new DeviceRequest(device, threads, slot, ants), pairs);
  }
}
