package myrmex.gpu.driver;

import java.nio.DoubleBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;

/**
 * Named buffers on a GPU. Each grows as needed, and all are freed together. The calling thread must
 * have entered the context.
 */
public final class DeviceMemory<K extends Enum<K>> implements AutoCloseable {
  /** Short rows are copied together, up to so many ints at a time. */
  private static final int INTS_PER_TRANSFER = 1 << 20;

  private record Buffer(CUdeviceptr start, long bytes) {}

  private final GpuContext context;
  private final Class<K> names;
  private final Map<K, Buffer> buffers;

  public DeviceMemory(GpuContext context, Class<K> names) {
    this.context = context;
    this.names = names;
    buffers = new EnumMap<>(names);
  }

  public static int rowsPerTransfer(int length) {
    return Math.max(1, INTS_PER_TRANSFER / Math.max(1, length));
  }

  /** A buffer of at least this size. Its contents are lost if it had to grow. */
  public CUdeviceptr reserve(K name, long bytes) {
    Buffer buffer = buffers.get(name);
    if (buffer == null || buffer.bytes() < bytes) {
      if (buffer != null) {
        buffers.remove(name);
        JCudaDriver.cuMemFree(buffer.start());
      }
      buffer = new Buffer(new CUdeviceptr(), bytes);
      JCudaDriver.cuMemAlloc(buffer.start(), Math.max(1, bytes));
      buffers.put(name, buffer);
    }
    return buffer.start();
  }

  /** Copies arrays of equal length into a buffer, one after another. */
  public void upload(K name, int[]... rows) {
    int length = rows[0].length;
    long rowBytes = (long) Sizeof.INT * length;
    CUdeviceptr start = reserve(name, rowBytes * rows.length);
    int together = Math.min(rows.length, rowsPerTransfer(length));
    int[] joined = new int[together > 1 ? together * length : 0];
    for (int first = 0; first < rows.length && length > 0; first += together) {
      int count = Math.min(together, rows.length - first);
      for (int i = 0; i < count && together > 1; i++) {
        System.arraycopy(rows[first + i], 0, joined, i * length, length);
      }
      JCudaDriver.cuMemcpyHtoD(
          start.withByteOffset(first * rowBytes),
          Pointer.to(together > 1 ? joined : rows[first]),
          count * rowBytes);
    }
  }

  /** Copies arrays of equal length into a buffer in one transfer, one after another. */
  public void upload(K name, List<double[]> rows) {
    DoubleBuffer all = DoubleBuffer.allocate(Math.multiplyExact(rows.size(), rows.get(0).length));
    rows.forEach(all::put);
    long bytes = (long) Sizeof.DOUBLE * all.capacity();
    JCudaDriver.cuMemcpyHtoD(reserve(name, bytes), Pointer.to(all.array()), bytes);
  }

  public int[] downloadInts(K name, int length) {
    int[] values = new int[length];
    JCudaDriver.cuMemcpyDtoH(Pointer.to(values), start(name), (long) Sizeof.INT * length);
    return values;
  }

  public long[] downloadLongs(K name, int length) {
    long[] values = new long[length];
    JCudaDriver.cuMemcpyDtoH(Pointer.to(values), start(name), (long) Sizeof.LONG * length);
    return values;
  }

  /** A buffer as a parameter of a launch. */
  public Pointer parameter(K name) {
    return Pointer.to(start(name));
  }

  /** All the buffers as parameters, in the order of their names. */
  public List<Pointer> parameters() {
    return Stream.of(names.getEnumConstants()).map(this::parameter).toList();
  }

  private CUdeviceptr start(K name) {
    return reserve(name, 0);
  }

  @Override
  public void close() {
    try {
      context.enter();
      buffers.values().forEach(buffer -> JCudaDriver.cuMemFree(buffer.start()));
    } catch (CudaException e) {
      // A failed context repeats its error on every call, and the caller has had the first one.
    }
    buffers.clear();
  }
}
