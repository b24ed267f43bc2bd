package myrmex.gpu;

import static org.junit.jupiter.api.Assumptions.abort;

import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Pairs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;

/** Skipped without a GPU, unless {@code -Dmyrmex.require.gpu=true} makes that a failure. */
class RealGpuTest extends AntKernelContract {
  @BeforeEach
  void findGpu() {
    try {
      Gpu.check();
    } catch (GpuUnavailableException e) {
      if (!Boolean.getBoolean("myrmex.require.gpu")) {
        abort(e.getMessage());
      }
    }
  }

  @Override
  AntKernel open(Pairs pairs) {
    return AntKernel.open(Device.GPU, pairs, 1, 0);
  }

  @Nested
  class Packers extends PackKernelContract {
    @Override
    Device device() {
      return Device.GPU;
    }
  }

  @Nested
  class Centroids extends CentroidKernelContract {
    @Override
    Device device() {
      return Device.GPU;
    }
  }

  @Nested
  class Launches extends LaunchContract {}
}
