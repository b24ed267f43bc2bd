package myrmex.gpu.driver;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import jcuda.CudaException;
import myrmex.gpu.Device;

/**
 * A short timing of a GPU and the twin on a fixed sample, by which {@link Device#AUTO} chooses. A
 * process runs it once for each kernel and GPU.
 */
public final class Trial {
  /**
   * A small random problem, on which one ant takes a thread about a millisecond.
   *
   * @param twin on one thread
   * @param input the work for so many ants
   */
  public record Sample<I, O>(
      Function<GpuContext, Backend<I, O>> launcher,
      Supplier<Backend<I, O>> twin,
      IntFunction<I> input) {}

  /** With this system property set to true, any usable GPU counts as faster. */
  public static final String PREFER_GPU = "myrmex.prefer.gpu";

  /** Long enough for the JIT compiler to reach the twin's hot loop. */
  private static final long TWIN_NANOS = 150_000_000;

  private static final long GPU_NANOS = 20_000_000;

  /** Enough to hide the hand-over to the twin's thread. */
  private static final int TWIN_ANTS = 4;

  /** Two trials at once would slow each other down. */
  private static final Object ONE_AT_A_TIME = new Object();

  private final Supplier<Sample<?, ?>> sample;
  private final Map<GpuContext, TrialTimes> measured = new HashMap<>();

  public Trial(Supplier<Sample<?, ?>> sample) {
    this.sample = sample;
  }

  /**
   * Whether the first GPU is usable, and faster than so many threads.
   *
   * @param ants how many a generation has; 0 if as many as fill the hardware
   */
  public boolean favoursGpu(int threads, int ants) {
    try {
      requireFaster(Gpu.find(0).context(), threads, ants);
      return true;
    } catch (CudaException | GpuUnavailableException e) {
      return false;
    }
  }

  void requireFaster(GpuContext context, int threads, int ants) {
    if (Boolean.getBoolean(PREFER_GPU)) {
      return;
    }
    double slowdown = timesOn(context).slowdown(threads, ants);
    if (slowdown > 1) {
      throw new GpuUnavailableException(
          String.format(
              Locale.ROOT,
              "slower GPU: in a trial, %s took %.1f times as long as %d thread%s",
              context.gpu().name(),
              slowdown,
              threads,
              threads == 1 ? "" : "s"));
    }
  }

  private TrialTimes timesOn(GpuContext context) {
    synchronized (ONE_AT_A_TIME) {
      return measured.computeIfAbsent(context, this::measure);
    }
  }

  private TrialTimes measure(GpuContext context) {
    try {
      return timeBoth(sample.get(), context);
    } catch (InterruptedException e) {
      throw Interruption.unchecked(e);
    }
  }

  private static <I, O> TrialTimes timeBoth(Sample<I, O> sample, GpuContext context)
      throws InterruptedException {
    try (Backend<I, O> gpu = sample.launcher().apply(context);
        Backend<I, O> twin = sample.twin().get()) {
      double alone = shortest(gpu, sample.input().apply(1), GPU_NANOS);
      double full = shortest(gpu, sample.input().apply(gpu.width()), GPU_NANOS);
      double thread = shortest(twin, sample.input().apply(TWIN_ANTS), TWIN_NANOS) / TWIN_ANTS;
      return new TrialTimes(thread, Math.min(alone, full), full, gpu.width());
    }
  }

  /** The shortest of the runs that start within so much time, as the first ones warm up. */
  private static <I> double shortest(Backend<I, ?> backend, I input, long nanos)
      throws InterruptedException {
    long shortest = Long.MAX_VALUE;
    for (long spent = 0; spent < nanos; ) {
      long started = System.nanoTime();
      backend.run(input);
      long took = Math.max(1, System.nanoTime() - started);
      shortest = Math.min(shortest, took);
      spent += took;
    }
    return (double) shortest;
  }
}
