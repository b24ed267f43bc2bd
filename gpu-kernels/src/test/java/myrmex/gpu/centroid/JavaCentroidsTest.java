package myrmex.gpu.centroid;

import myrmex.gpu.Device;

class JavaCentroidsTest extends CentroidKernelContract {
  @Override
  Device device() {
    return Device.CPU;
  }
}
