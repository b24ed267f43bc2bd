package myrmex.benchmarks.kit;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A time by which work must end, however slow the device is. All work runs on one thread, so work
 * that ignores its interrupt is never measured beside the next.
 */
final class TimeLimit {
  private final ExecutorService worker;
  private final long endNanos;

  TimeLimit(Duration time) {
    this(Executors.newSingleThreadExecutor(TimeLimit::daemon), time);
  }

  private TimeLimit(ExecutorService worker, Duration time) {
    this.worker = worker;
    this.endNanos = System.nanoTime() + time.toNanos();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "gpu-kit");
    thread.setDaemon(true);
    return thread;
  }

  double secondsLeft() {
    return Math.max(0, endNanos - System.nanoTime()) / 1e9;
  }

  /** A limit that ends after this share of the time left. */
  TimeLimit share(double share) {
    return new TimeLimit(worker, Duration.ofNanos((long) (share * secondsLeft() * 1e9)));
  }

  /** Empty if the time ran out. The work is then interrupted. */
  <T> Optional<T> run(Callable<T> work) throws IOException, InterruptedException {
    if (secondsLeft() == 0) {
      return Optional.empty();
    }
    Future<T> result = worker.submit(work);
    try {
      return Optional.of(result.get(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      result.cancel(true);
      return Optional.empty();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new IOException(e.getCause());
    }
  }
}
