package myrmex.gpu;

import java.util.List;
import java.util.function.Function;

/** A GPU kernel that hands over to the Java twin if the GPU fails. The twin gives the same bits. */
final class FallbackAnts implements AntKernel {
  private final Function<GpuUnavailableException, AntKernel> twin;
  private AntKernel current;

  FallbackAnts(CudaAnts gpu, Function<GpuUnavailableException, AntKernel> twin) {
    this.current = gpu;
    this.twin = twin;
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    try {
      return current.run(generation);
    } catch (GpuUnavailableException e) {
      current.close();
      current = twin.apply(e);
      return current.run(generation);
    }
  }

  @Override
  public int width() {
    return current.width();
  }

  @Override
  public String device() {
    return current.device();
  }

  @Override
  public void close() {
    current.close();
  }
}
