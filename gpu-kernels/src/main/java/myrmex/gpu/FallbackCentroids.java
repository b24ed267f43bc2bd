package myrmex.gpu;

import java.util.List;

/** The GPU kernel for as long as there is a GPU that works, and then the Java twin. */
final class FallbackCentroids implements CentroidKernel {
  private final List<double[]> centroids;
  private CentroidKernel current;

  FallbackCentroids(List<double[]> centroids, int slot) {
    this.centroids = centroids;
    try {
      current = new CudaCentroids(Gpu.find(slot), centroids);
    } catch (GpuUnavailableException e) {
      current = twin(centroids, e);
    }
  }

  private static CentroidKernel twin(List<double[]> centroids, GpuUnavailableException cause) {
    return new JavaCentroids(centroids, "cpu (" + cause.getMessage() + ")");
  }

  @Override
  public List<Nearest> assign(List<double[]> shapes) {
    try {
      return current.assign(shapes);
    } catch (GpuUnavailableException e) {
      current.close();
      current = twin(centroids, e);
      return current.assign(shapes);
    }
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
