package myrmex.gpu;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The CPU kernel: threads take the ants of a generation one by one. */
final class JavaAnts implements AntKernel {
  private final Pairs pairs;
  private final PairRecords records;
  private final int threads;
  private final String device;
  private final ExecutorService pool;

  JavaAnts(Pairs pairs, int threads, String device) {
    this.pairs = pairs;
    this.records = new PairRecords(pairs);
    this.threads = threads;
    this.device = device;
    this.pool = Executors.newFixedThreadPool(threads);
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    int[] priced = records.withCosts(generation.market().cost());
    int[] offers = records.select(generation.annealing().proposals());
    BestAnts best = new BestAnts(generation.keep());
    AtomicInteger next = new AtomicInteger();
    Callable<Boolean> worker =
        () -> {
          JavaAnt ant = new JavaAnt(pairs, priced, offers, generation);
          for (int number; (number = next.getAndIncrement()) < generation.ants(); ) {
            best.offer(number, ant.walk(number), ant::bestChoice);
          }
          return true;
        };
    int workers = Math.min(threads, generation.ants());
    for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(workers, worker))) {
      try {
        done.get();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw new IllegalStateException("an ant failed", e);
      }
    }
    return best.list();
  }

  @Override
  public int width() {
    return threads;
  }

  @Override
  public String device() {
    return device;
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
