package myrmex.gpu.shared;

import myrmex.gpu.Device;

/** The contract on the CPU. */
class JavaFillersTest extends ShareKernelContract {
  @Override
  Device device() {
    return Device.CPU;
  }
}
