package myrmex.gpu.makespan;

import myrmex.gpu.Device;

class JavaAntsTest extends AntKernelContract {
  @Override
  Device device() {
    return Device.CPU;
  }
}
