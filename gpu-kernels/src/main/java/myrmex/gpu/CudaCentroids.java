package myrmex.gpu;

import java.util.List;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;

/** The GPU kernel: launches {@code centroids.cu} through JCuda, one warp to a shape. */
final class CudaCentroids implements CentroidKernel {
  private enum Buffer {
    CENTRES,
    SHAPES,
    NEAREST,
    DISTANCES
  }

  private final LoadedKernel<Buffer> kernel;
  private final int points;
  private final int clusters;

  CudaCentroids(Gpu gpu, List<double[]> centroids) {
    points = centroids.get(0).length;
    clusters = centroids.size();
    kernel = new LoadedKernel<>(gpu, "centroids", "find_nearest", Buffer.class);
    try {
      kernel.memory().upload(Buffer.CENTRES, centroids);
    } catch (CudaException e) {
      kernel.close();
      throw Gpu.unavailable(e);
    }
  }

  @Override
  public List<Nearest> assign(List<double[]> shapes) {
    try {
      return shapes.isEmpty() ? List.of() : launch(shapes);
    } catch (CudaException e) {
      throw Gpu.unavailable(e);
    }
  }

  private List<Nearest> launch(List<double[]> shapes) {
    int count = shapes.size();
    kernel.enter();
    DeviceMemory<Buffer> memory = kernel.memory();
    memory.upload(Buffer.SHAPES, shapes);
    memory.reserve(Buffer.NEAREST, (long) Sizeof.INT * count);
    memory.reserve(Buffer.DISTANCES, (long) Sizeof.DOUBLE * count);
    kernel.launch(count, 0, Pointer.to(new int[] {points}), Pointer.to(new int[] {clusters}));
    int[] nearest = memory.downloadInts(Buffer.NEAREST, 0, count);
    long[] distances = memory.downloadLongs(Buffer.DISTANCES, count);
    return IntStream.range(0, count)
        .mapToObj(i -> new Nearest(nearest[i], Double.longBitsToDouble(distances[i])))
        .toList();
  }

  @Override
  public String device() {
    return kernel.device();
  }

  @Override
  public void close() {
    kernel.close();
  }
}
