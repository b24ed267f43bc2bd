package myrmex.gpu;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** One function of the shipped PTX on a GPU, with its buffers. It runs one warp to a block. */
final class LoadedKernel<K extends Enum<K>> implements AutoCloseable {
  private static final int WARP = 32;

  private final Gpu gpu;
  private final CUcontext context = new CUcontext();
  private final CUmodule module = new CUmodule();
  private final CUfunction function = new CUfunction();
  private final DeviceMemory<K> memory;
  private final Class<K> buffers;
  private boolean moduleLoaded;

  /**
   * Loads a function of {@code source.cu}.
   *
   * @param buffers the function's pointer parameters, in its order. They come after all others.
   */
  LoadedKernel(Gpu gpu, String source, String name, Class<K> buffers) {
    this.gpu = gpu;
    this.buffers = buffers;
    this.memory = new DeviceMemory<>(buffers);
    try {
      JCudaDriver.cuDevicePrimaryCtxRetain(context, gpu.device());
    } catch (CudaException e) {
      throw Gpu.unavailable(e);
    }
    try {
      enter();
      JCudaDriver.cuModuleLoadData(module, ptx(source));
      moduleLoaded = true;
      JCudaDriver.cuModuleGetFunction(function, module, name);
    } catch (CudaException e) {
      close();
      throw Gpu.unavailable(e);
    }
  }

  static String ptx(String source) {
    try (InputStream in =
        Objects.requireNonNull(LoadedKernel.class.getResourceAsStream(source + ".ptx"))) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets the calling thread use the GPU. */
  void enter() {
    JCudaDriver.cuCtxSetCurrent(context);
  }

  DeviceMemory<K> memory() {
    return memory;
  }

  /** Runs the function to its end, with these parameters and then the buffers. */
  void launch(int blocks, int sharedBytes, Pointer... values) {
    List<Pointer> parameters = new ArrayList<>(List.of(values));
    for (K buffer : buffers.getEnumConstants()) {
      parameters.add(Pointer.to(memory.start(buffer)));
    }
    JCudaDriver.cuLaunchKernel(
        function,
        blocks,
        1,
        1,
        WARP,
        1,
        1,
        sharedBytes,
        null,
        Pointer.to(parameters.toArray(Pointer[]::new)),
        null);
    JCudaDriver.cuCtxSynchronize();
  }

  String device() {
    return "gpu (" + gpu.name() + ")";
  }

  @Override
  public void close() {
    try {
      try {
        enter();
        memory.close();
        if (moduleLoaded) {
          JCudaDriver.cuModuleUnload(module);
        }
      } finally {
        JCudaDriver.cuDevicePrimaryCtxRelease(gpu.device());
      }
    } catch (CudaException e) {
      // A failed context repeats its error on every call, and the caller has had the first one.
    }
  }
}
