package myrmex.gpu.packing;

import myrmex.gpu.Device;

class JavaPackersTest extends PackKernelContract {
  @Override
  Device device() {
    return Device.CPU;
  }
}
