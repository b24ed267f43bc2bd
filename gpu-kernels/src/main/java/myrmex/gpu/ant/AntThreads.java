package myrmex.gpu.ant;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import myrmex.gpu.driver.Interruption;

/** Threads that take the ants of a generation one by one. */
public final class AntThreads implements AutoCloseable {
  private final int threads;
  private final ExecutorService pool;

  public AntThreads(int threads) {
    this.threads = threads;
    pool = Executors.newFixedThreadPool(threads);
  }

  public int threads() {
    return threads;
  }

  /** Each thread gets one consumer, and calls it with the number of each ant that it takes. */
  public void walk(int ants, Supplier<IntConsumer> walkers) throws InterruptedException {
    AtomicInteger next = new AtomicInteger();
    Callable<Boolean> worker =
        () -> {
          IntConsumer walker = walkers.get();
          for (int number; (number = next.getAndIncrement()) < ants; ) {
            Interruption.check();
            walker.accept(number);
          }
          return true;
        };
    for (Future<Boolean> done :
        pool.invokeAll(Collections.nCopies(Math.min(threads, ants), worker))) {
      try {
        done.get();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw new IllegalStateException("an ant failed", e);
      }
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
