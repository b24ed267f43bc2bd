package myrmex.gpu.centroid;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.GpuFunction;
import myrmex.gpu.driver.LaunchSizer;

/** The GPU kernel: launches {@code centroids.cu} through JCuda, one warp to a shape. */
final class CudaCentroids implements Backend<List<double[]>, List<Nearest>> {
  private enum Buffer {
    CENTRES,
    SHAPES,
    NEAREST,
    DISTANCES
  }

  private final GpuContext context;
  private final GpuFunction function;
  private final DeviceMemory<Buffer> memory;

  /** A unit of work is a shape. */
  private final LaunchSizer sizer;

  private final int points;
  private final int clusters;

  CudaCentroids(GpuContext context, List<double[]> centroids, LaunchSizer sizer) {
    this.context = context;
    this.sizer = sizer;
    points = centroids.get(0).length;
    clusters = centroids.size();
    function = context.function("centroids", "find_nearest");
    memory = new DeviceMemory<>(context, Buffer.class);
    context.enter();
    try {
      memory.upload(Buffer.CENTRES, centroids);
    } catch (CudaException e) {
      close();
      throw e;
    }
  }

  @Override
  public List<Nearest> run(List<double[]> shapes) throws InterruptedException {
    int count = shapes.size();
    if (count == 0) {
      return List.of();
    }
    context.enter();
    memory.upload(Buffer.SHAPES, shapes);
    memory.reserve(Buffer.NEAREST, (long) Sizeof.INT * count);
    memory.reserve(Buffer.DISTANCES, (long) Sizeof.DOUBLE * count);
    for (int first = 0; first < count; ) {
      first += launch(first, count - first);
    }
    int[] nearest = memory.downloadInts(Buffer.NEAREST, count);
    long[] distances = memory.downloadLongs(Buffer.DISTANCES, count);
    return IntStream.range(0, count)
        .mapToObj(i -> new Nearest(nearest[i], Double.longBitsToDouble(distances[i])))
        .toList();
  }

  /** Returns how many of the shapes that were left it has assigned. */
  private int launch(int first, int left) throws InterruptedException {
    long allowed = sizer.next(1);
    int count = (int) Math.min(allowed, left);
    List<Pointer> parameters = new ArrayList<>();
    IntStream.of(first, points, clusters)
        .forEach(value -> parameters.add(Pointer.to(new int[] {value})));
    parameters.addAll(memory.parameters());
    long started = System.nanoTime();
    function.launch(count, 0, parameters);
    sizer.took(System.nanoTime() - started, count / (double) allowed);
    return count;
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public void close() {
    memory.close();
  }
}
