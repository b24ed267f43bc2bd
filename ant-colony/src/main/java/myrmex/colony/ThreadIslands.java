package myrmex.colony;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Islands side by side in this process. */
record ThreadIslands(int threads) implements Islands {
  @Override
  public int localThreads() {
    return threads;
  }

  @Override
  public Harvest run(Terrain terrain, Nest nest, Round round) throws InterruptedException {
    int each = Math.max(1, threads / round.islands());
    List<Callable<Harvest>> islands =
        IntStream.range(0, round.islands())
            .<Callable<Harvest>>mapToObj(i -> () -> Island.search(terrain, nest, round, i, each))
            .toList();
    ExecutorService pool = Executors.newFixedThreadPool(round.islands());
    try {
      List<Future<Harvest>> harvests = pool.invokeAll(islands);
      Harvest merged = harvests.get(0).get();
      for (Future<Harvest> harvest : harvests.subList(1, harvests.size())) {
        merged = merged.merge(harvest.get());
      }
      return merged;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException("an island failed", e);
    } finally {
      pool.shutdownNow();
    }
  }
}
