package myrmex.gpu;

import java.nio.DoubleBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;

/** Named buffers on the current GPU context. Each grows as needed, and all are freed together. */
final class DeviceMemory<K extends Enum<K>> implements AutoCloseable {
  private record Buffer(CUdeviceptr start, long bytes) {}

  private final Map<K, Buffer> buffers;

  DeviceMemory(Class<K> names) {
    buffers = new EnumMap<>(names);
  }

  /** A buffer of at least this size. Its contents are lost if it had to grow. */
  CUdeviceptr reserve(K name, long bytes) {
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
  void upload(K name, int[]... rows) {
    long rowBytes = (long) Sizeof.INT * rows[0].length;
    CUdeviceptr start = reserve(name, rowBytes * rows.length);
    for (int row = 0; row < rows.length && rowBytes > 0; row++) {
      JCudaDriver.cuMemcpyHtoD(
          start.withByteOffset(row * rowBytes), Pointer.to(rows[row]), rowBytes);
    }
  }

  /** Copies arrays of equal length into a buffer in one transfer, one after another. */
  void upload(K name, List<double[]> rows) {
    DoubleBuffer all = DoubleBuffer.allocate(Math.multiplyExact(rows.size(), rows.get(0).length));
    rows.forEach(all::put);
    long bytes = (long) Sizeof.DOUBLE * all.capacity();
    JCudaDriver.cuMemcpyHtoD(reserve(name, bytes), Pointer.to(all.array()), bytes);
  }

  /** Row number {@code row} of a buffer whose rows have {@code length} ints. */
  int[] downloadInts(K name, int row, int length) {
    int[] values = new int[length];
    long bytes = (long) Sizeof.INT * length;
    JCudaDriver.cuMemcpyDtoH(Pointer.to(values), start(name).withByteOffset(row * bytes), bytes);
    return values;
  }

  long[] downloadLongs(K name, int length) {
    long[] values = new long[length];
    JCudaDriver.cuMemcpyDtoH(Pointer.to(values), start(name), (long) Sizeof.LONG * length);
    return values;
  }

  CUdeviceptr start(K name) {
    return reserve(name, 0);
  }

  @Override
  public void close() {
    buffers.values().forEach(buffer -> JCudaDriver.cuMemFree(buffer.start()));
    buffers.clear();
  }
}
