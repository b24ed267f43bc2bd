package myrmex.gpu.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/**
 * A GPU's primary context, with the modules that have been loaded into it. Both last as long as the
 * process, because making a context and compiling PTX each take longer than a short search.
 */
public final class GpuContext {
  private final Gpu gpu;
  private final UnaryOperator<String> ptxOfModule;
  private final CUcontext context = new CUcontext();
  private final Map<String, GpuFunction> functions = new HashMap<>();

  GpuContext(Gpu gpu, UnaryOperator<String> ptxOfModule) {
    this.gpu = gpu;
    this.ptxOfModule = ptxOfModule;
    JCudaDriver.cuDevicePrimaryCtxRetain(context, gpu.handle());
  }

  /** The PTX of {@code module.cu} that is in the jar. */
  static String shippedPtx(String module) {
    try (InputStream in =
        Objects.requireNonNull(
            GpuContext.class.getResourceAsStream("/myrmex/gpu/" + module + ".ptx"))) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Gpu gpu() {
    return gpu;
  }

  /** Lets the calling thread use the GPU. */
  public void enter() {
    JCudaDriver.cuCtxSetCurrent(context);
  }

  public long freeBytes() {
    enter();
    long[] free = new long[1];
    JCudaDriver.cuMemGetInfo(free, new long[1]);
    return free[0];
  }

  /** The one function of {@code module.cu}, which is loaded at the first call. */
  public synchronized GpuFunction function(String module, String name) {
    return functions.computeIfAbsent(module, unused -> load(module, name));
  }

  private GpuFunction load(String module, String name) {
    enter();
    CUmodule loaded = new CUmodule();
    JCudaDriver.cuModuleLoadData(loaded, ptxOfModule.apply(module));
    CUfunction function = new CUfunction();
    JCudaDriver.cuModuleGetFunction(function, loaded, name);
    return new GpuFunction(function);
  }
}
