package myrmex.gpu;

import java.io.IOException;
import myrmex.gpu.makespan.AntKernel;
import myrmex.gpu.makespan.Pairs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** The shipped PTX on the CPU, behind the real launchers. */
class StandInTest extends AntKernelContract {
  @BeforeAll
  static void loadStandIn() throws IOException, InterruptedException {
    StandIn.load();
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
