package myrmex.gpu.driver;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.CudaException;
import jcuda.JCudaVersion;
import jcuda.LibUtils;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** A GPU that can run the shipped PTX. If there is none, {@link #find} says why. */
public final class Gpu {
  /** CUDA 12.4, as the driver counts: the release whose compiler made the PTX. */
  private static final int OLDEST_DRIVER = 12_040;

  private static final int OLDEST_COMPUTE_MAJOR = 7;

  /** Enough for the tables and one ant of the smallest problem. */
  private static final int CHECKED_BYTES = 16 << 10;

  private static final Map<Integer, GpuContext> CONTEXTS = new ConcurrentHashMap<>();

  private final int ordinal;
  private final CUdevice device = new CUdevice();
  private final String name;

  private Gpu(int ordinal) {
    this.ordinal = ordinal;
    JCudaDriver.cuDeviceGet(device, ordinal);
    byte[] text = new byte[256];
    JCudaDriver.cuDeviceGetName(text, text.length, device);
    this.name = new String(text, StandardCharsets.UTF_8).replaceFirst("(?s)\0.*", "");
  }

  /**
   * Loads a kernel on the first GPU and allocates memory there, as a search would, and names that
   * GPU.
   *
   * @throws GpuUnavailableException with the cause, if that cannot be done
   */
  public static String check() {
    Gpu gpu = find(0);
    try {
      GpuContext context = gpu.context();
      context.function("annealing", "walk_ants");
      context.enter();
      CUdeviceptr buffer = new CUdeviceptr();
      JCudaDriver.cuMemAlloc(buffer, CHECKED_BYTES);
      JCudaDriver.cuMemFree(buffer);
      return gpu.device();
    } catch (CudaException e) {
      throw unavailable(e);
    }
  }

  /** GPU number {@code slot}, modulo the number of GPUs. */
  public static Gpu find(int slot) {
    if (Binding.FAILURE != null) {
      throw new GpuUnavailableException(Binding.FAILURE);
    }
    try {
      int[] value = new int[1];
      JCudaDriver.cuDriverGetVersion(value);
      if (value[0] < OLDEST_DRIVER) {
        throw new GpuUnavailableException(
            "old driver: it supports CUDA %s, and %s or later is needed"
                .formatted(release(value[0]), release(OLDEST_DRIVER)));
      }
      JCudaDriver.cuInit(0);
      JCudaDriver.cuDeviceGetCount(value);
      if (value[0] == 0) {
        throw new GpuUnavailableException("no GPU: the driver sees no device");
      }
      return new Gpu(slot % value[0]).requireRecent();
    } catch (CudaException e) {
      throw unavailable(e);
    }
  }

  /** The driver's refusal, in the user's terms. */
  static GpuUnavailableException unavailable(RuntimeException e) {
    if (e instanceof GpuUnavailableException known) {
      return known;
    }
    String code = String.valueOf(e.getMessage());
    String cause =
        switch (code) {
          case "CUDA_ERROR_NO_DEVICE" -> "no GPU: the driver sees no device";
          case "CUDA_ERROR_OUT_OF_MEMORY" -> "too little memory: the GPU is full";
          case "CUDA_ERROR_UNSUPPORTED_PTX_VERSION" ->
              "old driver: it cannot load the kernel's PTX";
          default -> "the CUDA driver failed with " + code;
        };
    return new GpuUnavailableException(cause, e);
  }

  private static String release(int version) {
    return version / 1000 + "." + version % 1000 / 10;
  }

  private Gpu requireRecent() {
    int major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    if (major < OLDEST_COMPUTE_MAJOR) {
      throw new GpuUnavailableException(
          "old GPU: %s has compute capability %d.%d, and %d.0 or later is needed"
              .formatted(
                  name,
                  major,
                  attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                  OLDEST_COMPUTE_MAJOR));
    }
    return this;
  }

  /** This process's one context on the GPU. */
  public GpuContext context() {
    return CONTEXTS.computeIfAbsent(
        ordinal, unused -> new GpuContext(this, GpuContext::shippedPtx));
  }

  CUdevice handle() {
    return device;
  }

  /** As a summary names it. */
  String device() {
    return "gpu (" + name + ")";
  }

  public String name() {
    return name;
  }

  public int multiprocessors() {
    return attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  }

  private int attribute(int which) {
    int[] value = new int[1];
    JCudaDriver.cuDeviceGetAttribute(value, which, device);
    return value[0];
  }

  /** Loads JCuda once: after a failure the JVM reports only that the class is unusable. */
  private static final class Binding {
    static final @Nullable String FAILURE = load();

    private static @Nullable String load() {
      String library = LibUtils.createPlatformLibraryName("JCudaDriver-" + JCudaVersion.get());
      if (LibUtils.class.getResource("/lib/" + System.mapLibraryName(library)) == null) {
        return "no native library: JCuda has none for %s on %s"
            .formatted(System.getProperty("os.name"), System.getProperty("os.arch"));
      }
      try {
        JCudaDriver.setExceptionsEnabled(true);
        return null;
      } catch (LinkageError e) {
        String text = String.valueOf(e.getMessage());
        if (text.contains("libcuda.so") || text.contains("Can't find dependent libraries")) {
          return "no driver: NVIDIA's CUDA driver library is not installed";
        }
        String last =
            text.lines().filter(line -> line.startsWith("java.")).reduce(text, (a, b) -> b);
        return "no native library: JCuda's did not load: " + last;
      }
    }
  }
}
