package myrmex.gpu.driver;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import jcuda.CudaException;
import myrmex.gpu.Device;

/**
 * Work that runs on a GPU or on its Java twin, which gives the same bits. With {@link Device#AUTO}
 * the twin runs where there is no GPU or a slower one, and takes over from one that fails.
 */
public abstract class Kernel<I, O> implements AutoCloseable {
  /** Work that is sized to end at a deadline often ends a little after it. */
  private static final long GRACE_NANOS = 500_000_000;

  private final Supplier<Backend<I, O>> twin;
  private Backend<I, O> backend;
  private String device;
  private boolean mayFallBack;

  protected Kernel(
      DeviceRequest request,
      Trial trial,
      Function<GpuContext, Backend<I, O>> launcher,
      Supplier<Backend<I, O>> twin) {
    this.twin = twin;
    if (request.device() == Device.CPU) {
      backend = twin.get();
      device = "cpu";
      return;
    }
    mayFallBack = request.device() == Device.AUTO;
    try {
      GpuContext context = Gpu.find(request.slot()).context();
      if (mayFallBack) {
        trial.requireFaster(context, request.threads(), request.ants());
      }
      backend = launcher.apply(context);
      device = context.gpu().device();
    } catch (CudaException | GpuUnavailableException e) {
      device = deviceAfter(e);
      backend = twin.get();
    }
  }

  /**
   * The result, from the twin if the GPU fails on the way.
   *
   * @throws GpuUnavailableException if {@link Device#GPU} was demanded and fails
   */
  public final O run(I input) throws InterruptedException {
    Optional<O> result = tryRun(input);
    return result.isPresent() ? result.get() : backend.run(input);
  }

  /**
   * As {@link #run}, but empty if the GPU failed and the twin has taken its place. Work that was
   * sized for the GPU can then be sized again, for the new {@link #width}.
   */
  public final Optional<O> tryRun(I input) throws InterruptedException {
    return attempt(input, () -> false);
  }

  /**
   * As {@link #tryRun(Object)}, and also empty if a GPU is still at work half a second after the
   * deadline, which is a value of {@link System#nanoTime}.
   */
  public final Optional<O> tryRun(I input, long deadlineNanos) throws InterruptedException {
    return attempt(input, () -> System.nanoTime() - deadlineNanos > GRACE_NANOS);
  }

  private Optional<O> attempt(I input, BooleanSupplier overdue) throws InterruptedException {
    try {
      return backend.run(input, overdue);
    } catch (CudaException | GpuUnavailableException e) {
      device = deviceAfter(e);
      backend.close();
      backend = twin.get();
      return Optional.empty();
    }
  }

  /** Names the twin with the cause, or throws that where the twin may not take over. */
  private String deviceAfter(RuntimeException failure) {
    GpuUnavailableException cause = Gpu.unavailable(failure);
    if (!mayFallBack) {
      throw cause;
    }
    mayFallBack = false;
    return "cpu (" + cause.getMessage() + ")";
  }

  /** How many ants it takes to keep the hardware busy. */
  public final int width() {
    return backend.width();
  }

  /** The hardware, starting with {@code cpu} or {@code gpu}, and the reason for a fallback. */
  public final String device() {
    return device;
  }

  @Override
  public final void close() {
    backend.close();
  }
}
