package myrmex.gpu;

class JavaTwinTest extends AntKernelContract {
  @Override
  AntKernel open(Pairs pairs) {
    return AntKernel.open(Device.CPU, pairs, 3, 0);
  }
}
