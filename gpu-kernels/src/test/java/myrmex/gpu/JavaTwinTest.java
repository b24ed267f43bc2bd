package myrmex.gpu;

import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Pairs;
import org.junit.jupiter.api.Nested;

class JavaTwinTest extends AntKernelContract {
  @Override
  AntKernel open(Pairs pairs) {
    return AntKernel.open(Device.CPU, pairs, 3, 0);
  }

  @Nested
  class Packers extends PackKernelContract {
    @Override
    Device device() {
      return Device.CPU;
    }
  }

  @Nested
  class Centroids extends CentroidKernelContract {
    @Override
    Device device() {
      return Device.CPU;
    }
  }
}
