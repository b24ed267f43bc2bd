package myrmex.gpu.packing;

import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.DeviceRequest;
import myrmex.gpu.driver.Kernel;
import myrmex.gpu.driver.Slices;
import myrmex.gpu.driver.Trial;
import myrmex.gpu.makespan.AntKernel;

/**
 * Runs generations of packing ants over one set of {@link Weights}. A run gives the first of the
 * ants that ended with the least overload, which is its score. It chose a host for each series.
 */
public final class PackKernel extends Kernel<PackOrders, Ant> {
  private PackKernel(DeviceRequest demand, Weights weights) {
    super(
        demand,
        Trial.PACKING,
        context -> new CudaPackers(context, weights, new Slices()),
        () -> new JavaPackers(weights, demand.threads()));
  }

  /** A kernel for generations of as many ants as fill the hardware. */
  public static PackKernel open(Device device, Weights weights, int threads, int slot) {
    return open(device, weights, threads, slot, 0);
  }

  /** As {@link AntKernel#open(Device, Pairs, int, int, int)}. */
  public static PackKernel open(Device device, Weights weights, int threads, int slot, int ants) {
    return new PackKernel(new DeviceRequest(device, threads, slot, ants), weights);
  }
}
