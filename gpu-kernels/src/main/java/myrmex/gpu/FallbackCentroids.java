package myrmex.gpu;

import java.util.List;

/** The kernel of {@link Device#AUTO}. */
record FallbackCentroids(Fallback<CentroidKernel> either) implements CentroidKernel {
  @Override
  public List<Nearest> assign(List<double[]> shapes) {
    return either.call(kernel -> kernel.assign(shapes));
  }

  @Override
  public String device() {
    return either.current().device();
  }

  @Override
  public void close() {
    either.current().close();
  }
}
