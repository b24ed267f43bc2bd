package myrmex.gpu.driver;

import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;

/** A loaded function of the shipped PTX. It runs one warp to a block. */
public record GpuFunction(CUfunction handle) {
  private static final int WARP = 32;

  /** Runs the function to its end, in the calling thread's context. */
  public void launch(int blocks, int sharedBytes, List<Pointer> parameters)
      throws InterruptedException {
    Interruption.check();
    Pointer all = Pointer.to(parameters.toArray(Pointer[]::new));
    JCudaDriver.cuLaunchKernel(handle, blocks, 1, 1, WARP, 1, 1, sharedBytes, null, all, null);
    JCudaDriver.cuCtxSynchronize();
  }
}
